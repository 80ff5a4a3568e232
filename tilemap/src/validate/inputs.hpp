#pragma once
#include <rastile/tilemap/validate.hpp>

#include <filesystem>
#include <memory>
#include <span>
#include <vector>

#include "validate/rules.hpp"

namespace rastile::validation {

struct Input {
    std::filesystem::path file;
    std::shared_ptr<const Rules> rules;  ///< Never null.
};

/// The files to check under `paths`, each once. What is wrong with a path or a rules file goes
/// to `result`.
[[nodiscard]] std::vector<Input> collect_inputs(std::span<const std::filesystem::path> paths,
                                                const ValidateOptions& options, Validation& result);

void record_failure(const Error& error, Validation& result);

}  // namespace rastile::validation
