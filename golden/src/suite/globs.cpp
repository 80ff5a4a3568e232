#include <rastile/golden/suite.hpp>

#include <algorithm>
#include <map>

#include "baselines.hpp"
#include "core/attempt.hpp"
#include "core/file.hpp"
#include "core/json.hpp"
#include "core/path_pattern.hpp"
#include "core/spelling.hpp"
#include "names.hpp"
#include "suite/suite_file.hpp"
#include "tilemap/file_kind.hpp"
#include "wording.hpp"

namespace rastile::golden {
namespace {

struct GlobMatch {
    std::string relative;  ///< As the glob spells it.
    FoundFile file;
};

/// A world only repeats its maps, and can be vast, so a glob must ask for worlds by name.
bool glob_takes(FileKind kind, std::string_view glob) {
    return kind == FileKind::tiled_map || kind == FileKind::ldtk_project ||
           kind == FileKind::scene || (kind == FileKind::tiled_world && glob.ends_with(".world"));
}

/// Those of kind `other` are `.json` files, which may be damaged maps. They come last.
std::vector<GlobMatch> find_matches(const std::filesystem::path& folder, const std::string& glob,
                                    const std::vector<std::string>& exclude,
                                    const LoadOptions& load) {
    const std::string fixed = glob.substr(0, glob.rfind('/', glob.find_first_of("*?")) + 1);
    const std::filesystem::path root = (folder / fixed / ".").lexically_normal();
    std::vector<GlobMatch> matches;
    if (source_or_disk(load.files).type(root) != FileType::folder) return matches;
    std::vector<FoundFile> other_json;
    std::vector<FoundFile> files = find_files(root, load, &other_json);
    std::erase_if(files, [&](const FoundFile& file) { return !glob_takes(file.kind, glob); });
    std::ranges::move(other_json, std::back_inserter(files));
    for (FoundFile& file : files) {
        file.path = file.path.lexically_normal();
        const std::string below = file.path.lexically_relative(root).generic_string();
        if (!matches_glob(glob.substr(fixed.size()), below) ||
            matches_ignore_patterns(exclude, fixed + below)) {
            continue;
        }
        // Where a checkout lies must not get into the names.
        matches.push_back(
            {std::filesystem::path(fixed).is_absolute() ? below : fixed + below, std::move(file)});
    }
    return matches;
}

/// A damaged `.json` file may not show that it was a map, but its baseline does. It stays a case,
/// so that the damage is reported and the baseline is not pruned.
bool is_damaged_with_baseline(const Case& one, const std::filesystem::path& folder) {
    const auto has_baseline = [&](const std::string& name) {
        std::error_code absent;
        return std::filesystem::exists(Baselines{folder, Store::png}.file(name), absent) ||
               std::filesystem::exists(Baselines{folder, Store::hashes}.file(name), absent);
    };
    if (std::ranges::none_of(one.picture_names(), has_baseline)) return false;
    Diagnostics faults;
    return !attempt(faults,
                    [&] { (void)parse_file(one.input(), one.settings->picture.load).json(); });
}

void add_level_cases(Case whole, Projects& projects, std::vector<Case>& cases) {
    std::shared_ptr<const World> world;
    try {
        world = projects.of(whole, {});
    } catch (const Error& error) {
        whole.failure = errors_first(error);
        cases.push_back(std::move(whole));
        return;
    }
    for (const Map& map : world->maps) cases.push_back(level_case(whole, map));
}

}  // namespace

std::string name_for_input(std::filesystem::path path) {
    path.replace_extension();
    if (path.extension() == ".scene") path.replace_extension();
    return to_case_name(path.generic_string());
}

std::vector<Case> expand_glob(const Case& pattern, const std::filesystem::path& folder,
                              const std::string& glob, const std::vector<std::string>& exclude,
                              Projects& projects) {
    const LoadOptions& load = pattern.settings->picture.load;
    // Files that differ only in their extension keep it.
    const auto case_for = [&](const GlobMatch& match, bool keeps_extension) {
        Case one = pattern;
        one.name =
            to_case_name(pattern.name + '/' +
                         (keeps_extension ? match.relative : name_for_input(match.relative)));
        one.file = match.file.path.native();
        return one;
    };
    std::map<std::string, int> uses;
    const auto uses_of = [&](const GlobMatch& match) -> int& {
        return uses[lower_case(name_for_input(match.relative))];
    };
    std::vector<GlobMatch> matches;
    for (GlobMatch& match : find_matches(folder, glob, exclude, load)) {
        if (match.file.kind == FileKind::other &&
            !is_damaged_with_baseline(case_for(match, uses_of(match) > 0), folder)) {
            continue;
        }
        ++uses_of(match);
        matches.push_back(std::move(match));
    }

    std::vector<Case> cases;
    cases.reserve(matches.size());
    for (const GlobMatch& match : matches) {
        Case one = case_for(match, uses_of(match) > 1);
        if (match.file.kind == FileKind::ldtk_project && load.level.empty()) {
            add_level_cases(std::move(one), projects, cases);
        } else {
            cases.push_back(std::move(one));
        }
    }
    return cases;
}

std::vector<std::string> init_suite(const std::filesystem::path& folder, const Limits& limits,
                                    Store store) {
    const std::filesystem::path file = folder / "golden.json";
    if (std::error_code absent; !std::filesystem::is_directory(folder, absent)) {
        throw Error("missing-file", "there is no such folder",
                    "name the folder that holds the maps", {folder.string()}, Failure::cannot_run);
    }
    if (std::error_code absent; std::filesystem::exists(file, absent)) {
        throw Error("suite-exists", "there is a suite here already",
                    "edit it, or remove it to start again", {file.string()}, Failure::cannot_run);
    }
    std::vector<std::string> names;
    const Case any{.settings = std::make_shared<const CaseSettings>(
                       CaseSettings{.picture = {.load = {.limits = limits}}})};
    Projects projects;
    for (const Case& one : expand_glob(any, folder, "**/*", {}, projects)) {
        names.push_back(one.name);
    }
    if (names.empty()) {
        throw Error("no-cases", "there is no map or scene in or below this folder",
                    "name the folder that holds the maps", {folder.string()});
    }
    const std::string stated = store == Store::hashes ? "  \"store\": \"hashes\",\n" : "";
    write_file(file, "{\n  \"version\": 1,\n" + stated +
                         "  \"cases\": [\n    {\"input\": \"**/*\"}\n  ]\n}\n");
    return names;
}

}  // namespace rastile::golden
