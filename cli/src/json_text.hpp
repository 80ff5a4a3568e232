#pragma once
#include <nlohmann/json.hpp>

#include <string>

namespace rastile::cli {

using JsonValue = nlohmann::ordered_json;

/// On one line, unless `indent` is given. A name that is not UTF-8 is mended, not refused.
[[nodiscard]] inline std::string json_text(const JsonValue& value, int indent = -1) {
    return value.dump(indent, ' ', false, JsonValue::error_handler_t::replace);
}

}  // namespace rastile::cli
