#include "core/json.hpp"

#include <nlohmann/json.hpp>

#include "names.hpp"
#include "report/folder.hpp"

namespace rastile::golden {
namespace {

using JsonOut = nlohmann::ordered_json;

constexpr int report_version = 1;
constexpr std::array<std::string_view, 9> status_names{"changed",     "missing", "unreadable",
                                                       "over-budget", "error",   "orphaned",
                                                       "passed",      "added",   "removed"};
constexpr std::array<std::string_view, 7> culprit_names{"cell", "object", "image",  "actor",
                                                        "text", "shape",  "emitter"};

JsonOut json_of(Rect rect) {
    return {rect.x, rect.y, rect.width, rect.height};
}

JsonOut json_of(const Culprit& culprit) {
    const bool of_map = culprit.kind <= CulpritKind::image;
    JsonOut json{{"kind", to_string(culprit.kind)}, {of_map ? "layer" : "name", culprit.name}};
    if (culprit.cell) json["cell"] = {culprit.cell->x, culprit.cell->y};
    if (culprit.tile != 0) json["tile"] = culprit.tile;
    if (!culprit.tileset.empty()) json["tileset"] = culprit.tileset;
    json.update({{"bounds", json_of(culprit.bounds)}, {"text", culprit.text}});
    return json;
}

JsonOut json_of(const BlamedRegion& blamed) {
    JsonOut json{{"bounds", json_of(blamed.region.bounds)},
                 {"pixels", blamed.region.pixels},
                 {"blame", JsonOut::array()}};
    for (const Culprit& culprit : blamed.blame) json["blame"].push_back(json_of(culprit));
    if (blamed.more_blame > 0) json["more_blame"] = blamed.more_blame;
    return json;
}

JsonOut json_of(const Cause& cause) {
    JsonOut json{{"file", cause.file},
                 {"summary", cause.summary},
                 {"details", cause.details},
                 {"cases", cause.cases}};
    if (!cause.accept.empty()) json["accept"] = cause.accept;
    return json;
}

JsonOut json_of(const Result& result, Regions regions) {
    JsonOut json{{"name", result.name},
                 {"input", result.input},
                 {"status", to_string(result.status)},
                 {"summary", result.summary}};
    if (!result.accept.empty()) json["accept"] = result.accept;
    if (const auto& size = result.expected_size)
        json["expected_size"] = {size->width, size->height};
    if (const auto& size = result.actual_size) json["actual_size"] = {size->width, size->height};
    if (result.tolerance.channel > 0) json["tolerance"] = result.tolerance.channel;
    if (result.tolerance.pixels > 0) json["max_different_pixels"] = result.tolerance.pixels;
    for (const Rect mask : result.tolerance.masks) json["masks"].push_back(json_of(mask));
    if (result.difference.pixels > 0) json["different_pixels"] = result.difference.pixels;
    if (!result.difference.bounds.empty()) json["bounds"] = json_of(result.difference.bounds);
    if (result.approximate) json["approximate"] = true;
    if (!result.expected_hash.empty()) json["expected_hash"] = result.expected_hash;
    if (!result.causes.empty()) json["causes"] = result.causes;
    if (!result.unexplained.empty()) json["unexplained"] = result.unexplained;
    for (const BlamedRegion& region : result.regions) {
        if (regions == Regions::listed) json["regions"].push_back(json_of(region));
    }
    if (!result.regions.empty()) json["blamed"] = result.blamed;
    if (result.more_regions > 0) json["more_regions"] = result.more_regions;
    for (const Role role : all_roles) {
        if (!has_image(result, role)) continue;
        json["images"][std::string(to_string(role))] = image_file(result.name, role);
    }
    return json;
}

template <class Enum>
Enum read_name(Json json, std::span<const std::string_view> names) {
    const auto found = std::ranges::find(names, json.as_string());
    if (found == names.end()) {
        json.fail("bad-report", "this is not a " + std::string(json.key()),
                  "run `rastile golden check` again");
    }
    return static_cast<Enum>(found - names.begin());
}

Culprit read_culprit(Json json) {
    Culprit culprit{.kind = read_name<CulpritKind>(json["kind"], culprit_names),
                    .name = std::string(json["layer"].string_or(json["name"].string_or())),
                    .tileset = std::string(json["tileset"].string_or()),
                    .bounds = json["bounds"].as_rect(),
                    .text = std::string(json["text"].as_string())};
    if (json["cell"]) culprit.cell = json["cell"].as_point();
    if (json["tile"]) culprit.tile = json["tile"].as_int64(0, UINT32_MAX);
    return culprit;
}

BlamedRegion read_region(Json json) {
    BlamedRegion blamed{.region = {json["bounds"].as_rect(), json["pixels"].as_int64(0)},
                        .more_blame = json["more_blame"].int_or(0)};
    for (const Json culprit : json["blame"].items()) blamed.blame.push_back(read_culprit(culprit));
    return blamed;
}

std::optional<Size> read_size(Json json) {
    if (!json) return std::nullopt;
    return Size{json.as_point().x, json.as_point().y};
}

std::vector<std::string> read_texts(Json json) {
    std::vector<std::string> texts;
    for (const Json item : json.items()) texts.emplace_back(item.as_string());
    return texts;
}

Cause read_cause(Json json) {
    return {std::string(json["file"].as_string()), std::string(json["summary"].as_string()),
            read_texts(json["details"]), read_texts(json["cases"]),
            std::string(json["accept"].string_or())};
}

Result read_result(Json json) {
    const auto has = [&](Role role) { return static_cast<bool>(json["images"][to_string(role)]); };
    Result result{
        .name = std::string(json["name"].as_string()),
        .input = std::string(json["input"].string_or()),
        .status = read_name<Status>(json["status"], status_names),
        .summary = std::string(json["summary"].as_string()),
        .accept = std::string(json["accept"].string_or()),
        .expected_size = read_size(json["expected_size"]),
        .actual_size = read_size(json["actual_size"]),
        .tolerance = read_tolerance(json),
        .more_regions = json["more_regions"].int_or(0),
        .blamed = json["blamed"].bool_or(false),
        .approximate = json["approximate"].bool_or(false),
        .expected_hash = std::string(json["expected_hash"].string_or()),
        .images = {has(Role::expected), has(Role::actual), has(Role::diff), has(Role::view)},
        .causes = read_texts(json["causes"]),
        .unexplained = std::string(json["unexplained"].string_or())};
    // A report may come from another machine, and its names become paths.
    check_case_name(result.name, json["name"].where());
    if (json["bounds"]) {
        result.difference = {json["bounds"].as_rect(),
                             json["different_pixels"] ? json["different_pixels"].as_int64(0) : 0};
    }
    for (const Json region : json["regions"].items()) result.regions.push_back(read_region(region));
    return result;
}

}  // namespace

std::string_view to_string(Status status) noexcept {
    return status_names[static_cast<std::size_t>(status)];
}

std::string_view to_string(CulpritKind kind) noexcept {
    return culprit_names[static_cast<std::size_t>(kind)];
}

Tolerance read_tolerance(Json json) {
    Tolerance tolerance{.channel = json["tolerance"].int_or(0, 0, 255),
                        .pixels = json["max_different_pixels"].int_or(0, 0)};
    for (const Json mask : json["masks"].items()) tolerance.masks.push_back(mask.as_rect());
    return tolerance;
}

void write_report_json(const Report& report, Regions regions, const ByteSink& sink) {
    const auto dump = [](const JsonOut& json) {
        return json.dump(-1, ' ', false, JsonOut::error_handler_t::replace);
    };
    JsonOut head{{"version", report_version},
                 {"passed", std::ssize(report.results) - report.failures()},
                 {"failed", report.failures()},
                 {"shard", {report.shard.index, report.shard.count}}};
    if (report.from_diff) head["from_diff"] = true;
    if (!report.against.empty()) {
        head.update({{"against", report.against}, {"causes", JsonOut::array()}});
        for (const Cause& cause : report.causes) head["causes"].push_back(json_of(cause));
    }
    // One result a line: short, easy to search, and never whole in memory as a tree.
    std::string text = dump(head);
    text.pop_back();
    sink(text + ",\"results\":[");
    for (const Result& result : report.results) {
        sink((&result == report.results.data() ? "\n" : ",\n") + dump(json_of(result, regions)));
    }
    sink("\n]}\n");
}

Report read_report(const std::filesystem::path& folder) {
    const JsonDocument document(folder / "report.json");
    const Json root = document.root();
    if (root["version"].int_or(0) != report_version || !root["results"]) {
        root.fail("bad-report", "this is not a golden report of version 1",
                  "use the version of rastile that wrote it, or run `rastile golden check` again");
    }
    const auto shard = root["shard"].items(2);
    Report report{.shard = {shard[0].as_int(1, max_shards), shard[1].as_int(1, max_shards)},
                  .against = std::string(root["against"].string_or()),
                  .from_diff = root["from_diff"].bool_or(false)};
    for (const Json cause : root["causes"].items()) report.causes.push_back(read_cause(cause));
    for (const Json result : root["results"].items()) report.results.push_back(read_result(result));
    return report;
}

}  // namespace rastile::golden
