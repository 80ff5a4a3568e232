#pragma once
#include <string>

#include "tilemap/inventory.hpp"

namespace rastile::cli {

[[nodiscard]] std::string inventory_as_text(const Inventory& inventory);
[[nodiscard]] std::string inventory_as_json(const Inventory& inventory);

/// These list `Inventory::uses`.
[[nodiscard]] std::string uses_as_text(const Inventory& inventory);
[[nodiscard]] std::string uses_as_json(const Inventory& inventory);

}  // namespace rastile::cli
