#include "validate/inputs.hpp"

#include <map>
#include <set>
#include <utility>

#include "core/spelling.hpp"
#include "tilemap/file_kind.hpp"

namespace rastile::validation {
namespace {
namespace fs = std::filesystem;

/// LDtk keeps the levels of `game.ldtk` in the folder `game`, and only the project can read them.
fs::path project_of_level(const fs::path& file) {
    if (lower_case(file.extension().string()) != ".ldtkl") return file;
    std::error_code ignored;
    const fs::path folder = fs::absolute(file, ignored).lexically_normal().parent_path();
    const fs::path project = file.parent_path() / ".." / folder.filename().concat(".ldtk");
    return fs::exists(file, ignored) && fs::exists(project, ignored) ? project.lexically_normal()
                                                                     : file;
}

class Gatherer {
public:
    Gatherer(const ValidateOptions& options, Validation& result)
        : options_(options), result_(result) {}

    void add_path(const fs::path& path) {
        std::error_code ignored;
        if (fs::is_directory(path, ignored)) return add_folder(path);
        if (path.filename() == rules_file_name) {
            (void)rules_in(path);
            ++result_.files;
        } else {
            add_file(project_of_level(path));
        }
    }

    std::vector<Input> inputs;

private:
    void add_folder(const fs::path& folder) {
        bool has_input = false;
        for (const FoundFile& found : find_files(folder, options_.limits)) {
            if (found.kind == FileKind::ldtk_level) continue;
            if (found.kind == FileKind::scene && !options_.load_scene) continue;
            has_input = add_file(found.path.lexically_normal()) || has_input;
        }
        if (has_input) return;
        throw Error("nothing-to-check", "the folder holds no map, tileset, world or scene to check",
                    R"(check the path, and the "ignore" list of the rules)", {folder.string()});
    }

    /// False if the rules ignore it.
    bool add_file(const fs::path& file) {
        const auto [known, is_new] = rules_by_folder_.try_emplace(file.parent_path());
        if (is_new) {
            const auto is_rules = [](std::string_view name) { return name == rules_file_name; };
            known->second = rules_in(options_.rules.empty() ? find_nearest(known->first, is_rules)
                                                            : options_.rules);
        }
        if (known->second->ignores(file)) return false;
        if (seen_.insert(file.lexically_normal()).second) inputs.push_back({file, known->second});
        return true;
    }

    std::shared_ptr<const Rules> rules_in(const fs::path& file) {
        std::shared_ptr<const Rules>& rules = rules_by_file_[file];
        if (rules) return rules;
        rules = std::make_shared<Rules>();
        if (file.empty()) return rules;
        try {
            rules = std::make_shared<Rules>(read_input(file, options_.limits), options_.limits);
        } catch (const Error& error) {
            record_failure(error, result_);
        }
        return rules;
    }

    const ValidateOptions& options_;
    Validation& result_;
    std::set<fs::path> seen_;
    std::map<fs::path, std::shared_ptr<const Rules>> rules_by_folder_;
    std::map<fs::path, std::shared_ptr<const Rules>> rules_by_file_;
};

}  // namespace

void record_failure(const Error& error, Validation& result) {
    result.diagnostics.insert(result.diagnostics.end(), error.diagnostics().begin(),
                              error.diagnostics().end());
    if (error.failure() == Failure::cannot_run) result.complete = false;
}

std::vector<Input> gather_inputs(std::span<const fs::path> paths, const ValidateOptions& options,
                                 Validation& result) {
    try {
        // A map opens its project only if it has a class, so a wrong path could go unnoticed.
        if (!options.project.empty()) (void)read_input(options.project, options.limits);
    } catch (const Error& error) {
        record_failure(error, result);
        return {};
    }
    Gatherer gatherer(options, result);
    for (const fs::path& path : paths) {
        try {
            gatherer.add_path(path);
        } catch (const Error& error) {
            record_failure(error, result);
        }
    }
    return std::move(gatherer.inputs);
}

}  // namespace rastile::validation
