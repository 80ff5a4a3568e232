#include "diff_report.hpp"

#include <fmt/core.h>

#include "json_text.hpp"
#include "phrases.hpp"

namespace rastile::cli {
namespace {

JsonValue rect_json(Rect rect) {
    return rect.empty() ? JsonValue() : JsonValue{rect.x, rect.y, rect.width, rect.height};
}

JsonValue change_json(const golden::Change& change) {
    JsonValue json{{"kind", to_string(change.kind)}};
    if (!change.map.empty()) json["map"] = change.map;
    if (!change.layer.empty()) json["layer"] = change.layer;
    if (!change.subject.empty()) json["subject"] = change.subject;
    if (!change.field.empty()) json["field"] = change.field;
    if (change.cell) {
        json["cell"] = {change.cell->x, change.cell->y};
        json["old_tile"] = change.old_tile;
        json["new_tile"] = change.new_tile;
    }
    json["old"] = change.before ? JsonValue(*change.before) : JsonValue();
    json["new"] = change.after ? JsonValue(*change.after) : JsonValue();
    if (!change.area.empty()) json["bounds"] = rect_json(change.area);
    return json;
}

}  // namespace

void print_image_difference(Size before, Size after, const golden::Difference& difference,
                            bool as_json) {
    const Rect box = difference.bounds();
    if (as_json) {
        fmt::print("{}\n", json_text({{"equal", difference.tolerable()},
                                      {"old_size", {before.width, before.height}},
                                      {"new_size", {after.width, after.height}},
                                      {"different_pixels", difference.pixels()},
                                      {"bounds", rect_json(box)}}));
        return;
    }
    if (before != after) {
        fmt::print("size: {} x {} -> {} x {}\n", before.width, before.height, after.width,
                   after.height);
    }
    fmt::print("{}\n", to_string(golden::Region{box, difference.pixels()}));
}

void print_map_changes(std::span<const golden::Change> changes, bool as_json) {
    if (!as_json) {
        for (const golden::Change& change : changes) fmt::print("{}\n", to_string(change));
        if (changes.empty()) return fmt::print("no change\n");
        return fmt::print("{}\n", counted(std::ssize(changes), "change"));
    }
    fmt::print(R"({{"equal":{},"changes":[)", changes.empty());
    for (const golden::Change& change : changes) {
        fmt::print("{}\n{}", &change == changes.data() ? "" : ",", json_text(change_json(change)));
    }
    fmt::print("]}}\n");
}

}  // namespace rastile::cli
