#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/json.hpp"
#include "core/spelling.hpp"
#include "names.hpp"
#include "report/folder.hpp"
#include "runtime/background_word.hpp"
#include "suite/suite_file.hpp"
#include "tilemap/file_kind.hpp"

namespace rastile::golden {
namespace {

constexpr int last_frame = 10000000;

std::vector<std::string> read_strings(Json json) {
    if (json.is(JsonKind::string)) return {std::string(json.as_string())};
    std::vector<std::string> strings;
    for (const Json item : json.items()) strings.emplace_back(item.as_string());
    return strings;
}

/// A suite that was written on Windows holds everywhere.
std::string read_path(Json json) {
    std::string path(json.as_string());
    std::ranges::replace(path, '\\', '/');
    return path;
}

MapContent read_content(Json json) {
    return {
        .layers = NameFilter{read_strings(json["show_layer"]), read_strings(json["hide_layer"])},
        .objects = NameFilter{read_strings(json["show_object"]), read_strings(json["hide_object"])},
        .tile_layers = !json["hide_tile_layers"].bool_or(false),
        .object_layers = !json["hide_object_layers"].bool_or(false),
        .image_layers = !json["hide_image_layers"].bool_or(false),
        .ignore_visibility = json["ignore_visibility"].bool_or(false),
        .texts = json["show_text"].bool_or(false),
        .shapes = json["show_shapes"].bool_or(false),
        .entities = json["show_entities"].bool_or(false),
        .int_grid = json["show_int_grid"].bool_or(false)};
}

PictureOptions read_picture_options(Json json, const LoadOptions& load) {
    PictureOptions options{.content = read_content(json),
                           .scale = json["scale"].number_or(1, 1e-6, 1e6),
                           .tile_size = json["tilesize"].int_or(0, 1),
                           .fit_size = json["size"].int_or(0, 1),
                           .smoothing = json["no_smoothing"].bool_or(false) ? Smoothing::never
                                        : json["anti_aliasing"].bool_or(false)
                                            ? Smoothing::always
                                            : Smoothing::shrinking,
                           .time_ms = json["advance_animations"].int_or(0, 0),
                           .frame_duration_ms = json["frame_duration"].int_or(100, 0),
                           .load = load};
    options.load.level = json["level"].string_or();
    if (json["region"]) options.region = json["region"].as_rect();
    if (const Json color = json["background"];
        color && !set_background(options, color.as_string())) {
        color.fail("bad-value", in_quotes(color.as_string()) + " is not a colour",
                   "write #RRGGBB, #AARRGGBB or \"map\"");
    }
    return options;
}

std::vector<int> read_frames(Json json) {
    std::set<int> frames;
    for (const Json frame : json.items()) frames.insert(frame.as_int(0, last_frame));
    if (json && frames.empty())
        json.fail("bad-value", "no frame is listed", "list one, such as [0]");
    return {frames.begin(), frames.end()};
}

void check_case_keys(Json json) {
    if (json["game"]) {
        json.allow_keys({"name", "game", "replay", "frames", "timeout", "max_cell_visits",
                         "tolerance", "max_different_pixels", "masks"});
        json["frames"].require(JsonKind::array);
        return;
    }
    json.allow_keys({"name",
                     "input",
                     "exclude",
                     "frames",
                     "max_cell_visits",
                     "tolerance",
                     "max_different_pixels",
                     "masks",
                     "level",
                     "scale",
                     "tilesize",
                     "size",
                     "no_smoothing",
                     "anti_aliasing",
                     "region",
                     "background",
                     "advance_animations",
                     "frame_duration",
                     "ignore_visibility",
                     "show_layer",
                     "hide_layer",
                     "show_object",
                     "hide_object",
                     "hide_tile_layers",
                     "hide_object_layers",
                     "hide_image_layers",
                     "show_text",
                     "show_shapes",
                     "show_entities",
                     "show_int_grid"});
}

/// Adds the case that an entry states to `stated`, or those that its glob finds to `found`.
void read_entry(Json json, const std::filesystem::path& folder, const LoadOptions& load,
                Store store, Projects& projects, std::vector<Case>& stated,
                std::vector<Case>& found) {
    check_case_keys(json.require(JsonKind::object));
    const std::string input = read_path(json[json["game"] ? "replay" : "input"]);
    CaseSettings settings{.picture = read_picture_options(json, load),
                          .frames = read_frames(json["frames"]),
                          .timeout_seconds = json["timeout"].int_or(300, 1),
                          .tolerance = read_tolerance(json),
                          .where = json.where(),
                          .from_glob = !json["game"] && input.find_first_of("*?") != input.npos};
    if (store == Store::hashes && !settings.tolerance.exact()) {
        json.fail("bad-value",
                  "hashes compare exactly, so they cannot honour \"tolerance\", "
                  "\"max_different_pixels\" or \"masks\"",
                  "remove those, hide the layer or crop to a \"region\"; or move the case to a "
                  "suite of PNGs");
    }
    if (json["max_cell_visits"]) settings.max_cell_visits = json["max_cell_visits"].as_int64(0);
    if (json["game"]) settings.game = std::filesystem::absolute(folder / read_path(json["game"]));
    Case entry{.name = std::string(json["name"].string_or()),
               .file = (folder / input).lexically_normal().native(),
               .settings = std::make_shared<const CaseSettings>(std::move(settings))};
    if (json["name"]) check_case_name(entry.name, json["name"].where());

    if (entry.settings->from_glob) {
        std::vector<Case> cases =
            expand_glob(entry, folder, input, read_strings(json["exclude"]), projects);
        if (cases.empty()) {
            json["input"].fail("no-cases", "the glob finds no map or scene",
                               "correct it, or remove the case");
        }
        std::ranges::move(cases, std::back_inserter(found));
        return;
    }
    if (json["exclude"]) {
        json["exclude"].fail("bad-value", "only a glob can exclude files",
                             "remove it, or write a glob as the input");
    }
    if (!json["name"]) entry.name = name_for_input(input);
    check_case_name(entry.name, entry.settings->where);
    stated.push_back(std::move(entry));
}

/// Letter case is ignored, since on some systems the two baselines would be one file.
void find_duplicate_names(const std::vector<Case>& cases, Diagnostics& faults) {
    std::set<std::string> taken;
    for (const Case& one : cases) {
        std::set<std::string> names{lower_case(one.name), lower_case(one.budget_name())};
        for (const std::string& name : one.picture_names()) names.insert(lower_case(name));
        taken.merge(names);
        if (names.empty()) continue;
        faults.push_back({.code = "duplicate-case",
                          .where = one.settings->where,
                          .message = "two cases have the name " + in_quotes(one.name),
                          .remedy = "give each case, or each glob, a \"name\" of its own"});
    }
}

/// Lets the cases that are written out for the levels of one project share one reading of it.
void mark_shared_projects(std::vector<Case>& cases) {
    std::map<std::filesystem::path::string_type, int> uses;
    for (const Case& one : cases) ++uses[one.file];
    for (Case& one : cases) {
        const bool may_be_project = !one.settings->picture.load.level.empty() ||
                                    kind_by_name(one.input()) == FileKind::ldtk_project;
        one.shares_project = !one.level.empty() || (uses[one.file] > 1 && may_be_project);
    }
}

Store read_store(Json root) {
    return root["store"] ? static_cast<Store>(root["store"].as_choice(store_names)) : Store::png;
}

}  // namespace

Store store_of_suite(const std::filesystem::path& file) {
    if (std::error_code absent; !std::filesystem::exists(file, absent)) return Store::png;
    return read_store(JsonDocument(file).root());
}

std::string suite_text_with(const std::filesystem::path& file, Store store) {
    // The text is edited, not written anew, so that its comments and layout stay.
    const JsonDocument document(file);
    const std::string_view name = store_names[static_cast<std::size_t>(store)];
    const Json stated = document.root()["store"];
    const Location where =
        (stated.is(JsonKind::absent) ? document.root()["cases"] : stated).where();
    std::string text = document.source().text();
    std::size_t at = 0;
    for (int line = 1; line < where.line; ++line) at = text.find('\n', at) + 1;
    if (!stated.is(JsonKind::absent)) {
        const std::string was = stated ? in_quotes(stated.as_string()) : "null";
        at = text.find(was, text.rfind("\"store\"", text.find('\n', at)));
        if (at != std::string::npos) return text.replace(at, was.size(), in_quotes(name));
    } else if (at = text.rfind("\"cases\"", text.find('[', at)); at != std::string::npos) {
        const std::size_t gap = text.find_last_not_of(" \t\r\n", at - 1) + 1;
        const bool has_own_line = text.find('\n', gap) < at;
        return text.insert(at, fmt::format("\"store\": \"{}\",{}", name,
                                           has_own_line ? text.substr(gap, at - gap) : " "));
    }
    throw Error("bad-value", "cannot find where to write the key \"store\"",
                "spell the suite's keys without escapes", where);
}

std::filesystem::path suite_file(const std::filesystem::path& suite) {
    std::error_code absent;
    return std::filesystem::is_directory(suite, absent) ? suite / "golden.json" : suite;
}

Suite load_suite(const std::filesystem::path& file, const LoadOptions& load, Projects& projects,
                 std::optional<Store> as_store) {
    if (std::error_code unknown; !std::filesystem::exists(file, unknown) && !unknown) {
        throw Error("missing-file", "there is no such suite",
                    "check the path, or make a suite with `rastile golden init DIR`",
                    {file.string()}, Failure::cannot_run);
    }
    const JsonDocument document(file, load.limits);
    const Json root = document.root();
    if (root["version"].as_int() != 1) {
        root["version"].fail("unsupported-version", "this rastile reads suites of version 1",
                             "install a newer rastile, or write \"version\": 1");
    }
    Diagnostics faults;
    attempt(faults, [&] { root.allow_keys({"$schema", "version", "store", "cases"}); });
    Store store = Store::png;
    attempt(faults, [&] { store = read_store(root); });
    std::vector<Case> cases;
    std::vector<Case> found;
    for (const Json entry : root["cases"].require(JsonKind::array).items()) {
        attempt(faults, [&] {
            read_entry(entry, file.parent_path(), load, as_store.value_or(store), projects, cases,
                       found);
        });
    }

    // A case that is written out takes the place of the same one from a glob.
    std::set<std::pair<std::string, std::filesystem::path::string_type>> stated;
    for (const Case& one : cases) stated.emplace(one.name, one.file);
    std::erase_if(found, [&](const Case& one) { return stated.contains({one.name, one.file}); });
    std::ranges::move(found, std::back_inserter(cases));

    find_duplicate_names(cases, faults);
    if (!faults.empty()) throw Error(std::move(faults));
    if (cases.empty()) {
        root["cases"].fail("no-cases", "the suite has no cases",
                           "add one, or a glob that finds a map or a scene");
    }
    std::ranges::sort(cases, {}, &Case::name);
    mark_shared_projects(cases);
    return {store, std::move(cases)};
}

}  // namespace rastile::golden
