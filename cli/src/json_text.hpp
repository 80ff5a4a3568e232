#pragma once
#include <nlohmann/json.hpp>

#include <string>

#include "core/spelling.hpp"

namespace rastile::cli {

using JsonValue = nlohmann::ordered_json;

/// On one line, unless `indent` is given. A name that is not UTF-8 is repaired, not refused.
[[nodiscard]] inline std::string json_text(const JsonValue& value, int indent = -1) {
    // JSON lets DEL and C1 controls through, and `printable` spells them as JSON does.
    return printable_lines(value.dump(indent, ' ', false, JsonValue::error_handler_t::replace));
}

}  // namespace rastile::cli
