#include "suite/selection.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "baselines.hpp"
#include "core/path_pattern.hpp"
#include "core/spelling.hpp"
#include "golden/commands.hpp"
#include "names.hpp"
#include "report/folder.hpp"

namespace rastile::golden {
namespace {

/// Calls `test` with the name, and with each part of it that stands before a `/` or an `@`.
template <class Test>
bool any_name_prefix(std::string_view name, const Test& test) {
    for (std::size_t end = name.size(); end != std::string_view::npos && end > 0;
         end = name.find_last_of("/@", end - 1)) {
        if (test(name.substr(0, end))) return true;
    }
    return false;
}

/// Such as macOS's `._town.png`, and the thumbnails of a desktop or of a network drive.
bool is_left_by_a_system(const std::filesystem::path& relative) {
    return std::ranges::any_of(relative, [](const std::filesystem::path& part) {
        const std::string name = part.string();
        return name.starts_with('.') || name == "__MACOSX" || name == "@eaDir" ||
               name == "@__thumb" || name == "$RECYCLE.BIN";
    });
}

/// The paths, within `expected`, of the baselines that no case has, in either store.
std::vector<std::filesystem::path> orphaned_files(const std::vector<Case>& cases,
                                                  const std::filesystem::path& expected) {
    std::set<std::string, std::less<>> owned;
    std::set<std::string, std::less<>> unknown;
    for (const Case& one : cases) {
        for (const std::string& name : one.picture_names()) {
            for (const Store store : {Store::png, Store::hashes})
                owned.insert(fitted_name(name, baseline_extension(store).size()));
        }
        if (!one.failure.empty()) unknown.insert(one.name);
    }
    std::vector<std::filesystem::path> orphans;
    std::error_code absent;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(expected, absent)) {
        const std::string extension = entry.path().extension().string();
        if ((extension != baseline_extension(Store::png) &&
             extension != baseline_extension(Store::hashes)) ||
            entry.is_directory(absent)) {
            continue;
        }
        const std::filesystem::path relative = entry.path().lexically_relative(expected);
        const std::string name =
            std::filesystem::path(relative).replace_extension().generic_string();
        const auto is_unknown = [&](std::string_view part) { return unknown.contains(part); };
        if (!owned.contains(name) && !any_name_prefix(name, is_unknown) &&
            !is_left_by_a_system(relative)) {
            orphans.push_back(relative);
        }
    }
    std::ranges::sort(orphans);
    return orphans;
}

std::string orphan_name(std::filesystem::path relative) {
    const std::string name = to_case_name(relative.replace_extension().generic_string());
    return name.empty() ? "_" : name;
}

}  // namespace

bool passes_filters(std::string_view name, const std::vector<std::string>& filters) {
    return filters.empty() || std::ranges::any_of(filters, [&](const std::string& filter) {
               // A name can be given as it is, even if it has brackets.
               const auto matches = [&](std::string_view part) {
                   return part == filter || matches_glob(filter, part);
               };
               return (filter.ends_with(".png") && matches(std::string(name) + ".png")) ||
                      any_name_prefix(name, matches);
           });
}

std::string filter_remedy(const std::string& filter, const std::vector<std::string>& names) {
    std::string word = std::filesystem::path(filter).stem().string();
    std::erase(word, '*');
    const auto like = std::ranges::find_if(
        names, [&](const std::string& name) { return name.find(word) != std::string::npos; });
    if (like != names.end()) return fmt::format("did you mean \"{}\"?", printable(*like));
    return "give a whole name or a folder; * matches within one part of a name, and ** across "
           "parts";
}

std::vector<const Case*> select_cases(const std::vector<Case>& cases, const SuiteOptions& options) {
    std::vector<const Case*> chosen;
    int matched = 0;
    for (const Case& one : cases) {
        const auto passes = [&](const std::string& name) {
            return passes_filters(name, options.filters);
        };
        if (std::ranges::none_of(one.picture_names(), passes)) continue;
        if (matched++ % options.shard.count == options.shard.index - 1) chosen.push_back(&one);
    }
    // The cases of one project run one after another, so that it is read once.
    std::ranges::stable_sort(chosen, {}, &Case::file);
    if (matched > 0) return chosen;
    std::vector<std::string> names;
    names.reserve(cases.size());
    for (const Case& one : cases) names.push_back(one.name);
    throw Error("no-cases", "no case has a name that the filter matches",
                filter_remedy(options.filters.front(), names),
                {cases.front().settings->where.file});
}

std::vector<Result> find_orphans(const std::vector<Case>& cases, const std::filesystem::path& file,
                                 const std::filesystem::path& out) {
    const std::filesystem::path expected = file.parent_path() / "expected";
    std::vector<Result> orphans;
    for (const std::filesystem::path& relative : orphaned_files(cases, expected)) {
        orphans.push_back(
            {.name = orphan_name(relative),
             .input = (expected / relative).lexically_normal().generic_string(),
             .status = Status::orphaned,
             .summary = fmt::format(
                 "the baseline expected/{} is orphaned: no case has it, and accepting deletes it",
                 relative.generic_string()),
             .accept = accept_command(file, out, orphan_name(relative) + ".png") + " --prune"});
    }
    return orphans;
}

std::vector<std::string> prune_orphans(const std::vector<Case>& cases,
                                       const std::filesystem::path& file,
                                       const std::vector<std::string>& filters) {
    const std::filesystem::path expected = file.parent_path() / "expected";
    std::vector<std::string> names;
    for (const std::filesystem::path& relative : orphaned_files(cases, expected)) {
        if (!passes_filters(orphan_name(relative), filters)) continue;
        remove_and_tidy(expected, relative);
        if (std::error_code unknown; std::filesystem::exists(expected / relative, unknown)) {
            throw Error("unwritable-file", "cannot remove the file", "make its folder writable",
                        {(expected / relative).string()}, Failure::cannot_run);
        }
        names.push_back(orphan_name(relative));
    }
    return names;
}

void check_selection(const SuiteOptions& options) {
    const auto [index, count] = options.shard;
    if (index < 1 || index > count || count > max_shards) {
        throw Error("bad-argument", fmt::format("there is no shard {}/{}", index, count),
                    fmt::format("write K/N, with K from 1 to N and N at most {}", max_shards), {},
                    Failure::cannot_run);
    }
    if (options.prune && count > 1) {
        throw Error("bad-argument", "a shard cannot prune baselines",
                    "leave out the shard, or --prune", {}, Failure::cannot_run);
    }
}

}  // namespace rastile::golden
