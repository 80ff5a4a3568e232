#include <rastile/raster/image_file.hpp>
#include <rastile/tilemap/validate.hpp>

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/worker_pool.hpp"
#include "tilemap/file_kind.hpp"
#include "validate/checks.hpp"
#include "validate/inputs.hpp"

namespace rastile {
namespace validation {
namespace {

Diagnostics check_maps(const ParsedFile& file, const Rules& rules, const LoadOptions& options) {
    Reading reading(options, Reading::Purpose::validating);
    const World world = read_world(file, reading);
    const Diagnostics& found = reading.diagnostics();
    if (!found.empty() && found.back().code == "limit-exceeded") return found;
    const UnreadParts unread(found);
    check_identities(world, unread, reading);
    check_layout(world, unread, reading);
    Links links(world, reading);
    for (const Map& map : world.maps) {
        if (!unread.has_every_object(map) || rules.ignores(map.file)) continue;
        for (const RuleSet* set : rules.sets_for(map.file))
            check_project_rules(map, *set, links, reading);
    }
    return found;
}

/// False if the rules leave it out. An error in an ignored file still breaks the map that needs it.
bool apply_severity(const Rules& rules, Diagnostic& diagnostic) {
    std::optional<Severity> severity = diagnostic.severity;
    if (severity == Severity::warning && rules.ignores(diagnostic.where.file)) return false;
    for (const RuleSet* set : rules.sets_for(diagnostic.where.file)) {
        const auto stated = set->severity.find(diagnostic.code);
        if (stated != set->severity.end()) severity = stated->second;
    }
    diagnostic.severity = severity.value_or(diagnostic.severity);
    return severity.has_value();
}

Validation check_input(const Input& input, const ValidateOptions& options, ImageCache& images) {
    Validation result;
    LoadOptions loading{.project = options.project,
                        .limits = options.limits,
                        .images = &images,
                        .files = options.files,
                        .rerun_rules = options.rerun_rules};
    Diagnostics found;
    try {
        const ParsedFile file = parse_file(input.file, loading);
        result.files = 1;
        if (file.kind() != FileKind::scene) {
            found = check_maps(file, *input.rules, loading);
        } else if (options.load_scene) {
            loading.warnings = &found;
            loading.rerun_rules = false;
            options.load_scene(input.file, loading);
        } else {
            result.files = 0;
        }
    } catch (const Error& error) {
        if (result.files == 0) {
            record_failure(error, result);
        } else {
            found.insert(found.end(), error.diagnostics().begin(), error.diagnostics().end());
        }
    }
    for (Diagnostic& diagnostic : found) {
        Location& where = diagnostic.where;
        if (where.file.empty()) where.file = input.file.string();
        where.line = std::max(where.line, 1);
        if (apply_severity(*input.rules, diagnostic))
            result.diagnostics.push_back(std::move(diagnostic));
    }
    return result;
}

auto identity_of(const Diagnostic& one) {
    return std::tie(one.where.file, one.where.line, one.where.column, one.code, one.message,
                    one.where.context);
}

/// Sorts what all the inputs gave. A tileset or a map is met once for each file that names it.
void merge(std::span<const Input> inputs, std::span<Validation> results, Validation& all) {
    struct Found {
        Diagnostic* diagnostic;
        std::size_t faulty;  ///< In `all.faulty`, or past its end.
    };
    Diagnostics of_paths = std::exchange(all.diagnostics, {});
    std::vector<Found> found;
    for (Diagnostic& one : of_paths) found.push_back({&one, inputs.size()});
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        all.files += results[i].files;
        all.complete = all.complete && results[i].complete;
        for (Diagnostic& one : results[i].diagnostics) found.push_back({&one, all.faulty.size()});
        if (!results[i].diagnostics.empty()) all.faulty.push_back({inputs[i].file});
    }
    std::ranges::sort(found, [](const Found& a, const Found& b) {
        const auto order = identity_of(*a.diagnostic) <=> identity_of(*b.diagnostic);
        return order != 0 ? order < 0 : a.diagnostic->severity < b.diagnostic->severity;
    });
    for (const auto& [diagnostic, faulty] : found) {
        if (all.diagnostics.empty() ||
            identity_of(all.diagnostics.back()) != identity_of(*diagnostic))
            all.diagnostics.push_back(std::move(*diagnostic));
        if (faulty < all.faulty.size())
            all.faulty[faulty].diagnostics.push_back(all.diagnostics.size() - 1);
    }
}

}  // namespace
}  // namespace validation

Validation validate(std::span<const std::filesystem::path> paths, const ValidateOptions& options) {
    Validation all;
    const std::vector<validation::Input> inputs = validation::collect_inputs(paths, options, all);
    constexpr std::size_t kept_image_bytes = std::size_t{96} << 20;
    ImageCache images(kept_image_bytes);
    std::vector<Validation> results(inputs.size());
    WorkerPool(options.threads)
        .run(static_cast<int>(inputs.size()), [&](int index, int /*worker*/) {
            results[index] = validation::check_input(inputs[index], options, images);
        });
    validation::merge(inputs, results, all);
    return all;
}

}  // namespace rastile
