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
fs::path project_of_level(const FileSource& files, const fs::path& file) {
    if (lower_case(file.extension().string()) != ".ldtkl") return file;
    std::error_code ignored;
    const fs::path folder = fs::absolute(file, ignored).lexically_normal().parent_path();
    const fs::path project = file.parent_path() / ".." / folder.filename().concat(".ldtk");
    return files.exists(file) && files.exists(project) ? project.lexically_normal() : file;
}

class InputCollector {
public:
    InputCollector(const ValidateOptions& options, Validation& result)
        : options_(options), result_(result) {}

    void add_path(const fs::path& path) {
        if (files_.type(path) == FileType::folder) return add_folder(path);
        if (path.filename() == rules_file_name) {
            (void)rules_in(path);
            ++result_.files;
        } else {
            add_file(project_of_level(files_, path));
        }
    }

    std::vector<Input> inputs;

private:
    void add_folder(const fs::path& folder) {
        bool has_input = false;
        for (const FoundFile& found : find_files(folder, loading_)) {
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
            known->second =
                rules_in(options_.rules.empty() ? find_nearest(files_, known->first, is_rules)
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
            const ParsedFile parsed = parse_file(file, loading_);
            parsed.source().add_warning_to(&result_.diagnostics);
            rules = std::make_shared<Rules>(file, parsed.json());
        } catch (const Error& error) {
            record_failure(error, result_);
        }
        return rules;
    }

    const ValidateOptions& options_;
    const LoadOptions loading_{.limits = options_.limits, .files = options_.files};
    const FileSource& files_ = source_or_disk(options_.files);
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

std::vector<Input> collect_inputs(std::span<const fs::path> paths, const ValidateOptions& options,
                                  Validation& result) {
    try {
        // A map opens its project only if it has a class, so a wrong path could go unnoticed.
        if (!options.project.empty())
            (void)source_or_disk(options.files).read(options.project, options.limits);
    } catch (const Error& error) {
        record_failure(error, result);
        return {};
    }
    InputCollector collector(options, result);
    for (const fs::path& path : paths) {
        try {
            collector.add_path(path);
        } catch (const Error& error) {
            record_failure(error, result);
        }
    }
    return std::move(collector.inputs);
}

}  // namespace rastile::validation
