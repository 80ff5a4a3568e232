#include "diff_report.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace rastile::cli {
namespace {

using DiffJson = nlohmann::ordered_json;

std::string one_line(const DiffJson& json) {
    return json.dump(-1, ' ', false, DiffJson::error_handler_t::replace);
}

DiffJson rect_json(Rect rect) {
    return rect.empty() ? DiffJson() : DiffJson{rect.x, rect.y, rect.width, rect.height};
}

DiffJson change_json(const golden::Change& change) {
    DiffJson json{{"kind", to_string(change.kind)}};
    if (!change.map.empty()) json["map"] = change.map;
    if (!change.layer.empty()) json["layer"] = change.layer;
    if (!change.subject.empty()) json["subject"] = change.subject;
    if (!change.field.empty()) json["field"] = change.field;
    if (change.cell) {
        json["cell"] = {change.cell->x, change.cell->y};
        json["old_tile"] = change.old_tile;
        json["new_tile"] = change.new_tile;
    }
    json["old"] = change.before ? DiffJson(*change.before) : DiffJson();
    json["new"] = change.after ? DiffJson(*change.after) : DiffJson();
    if (!change.area.empty()) json["bounds"] = rect_json(change.area);
    return json;
}

}  // namespace

void print_image_difference(Size before, Size after, const golden::Difference& difference,
                            bool as_json) {
    const Rect box = difference.bounds();
    if (as_json) {
        fmt::print("{}\n", one_line({{"equal", difference.tolerable()},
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
        return fmt::print("{} change{}\n", changes.size(), changes.size() == 1 ? "" : "s");
    }
    fmt::print(R"({{"equal":{},"changes":[)", changes.empty());
    for (const golden::Change& change : changes) {
        fmt::print("{}\n{}", &change == changes.data() ? "" : ",", one_line(change_json(change)));
    }
    fmt::print("]}}\n");
}

}  // namespace rastile::cli
