#pragma once
#include <rastile/golden/report.hpp>

#include <array>

#include "core/json.hpp"

namespace rastile::golden {

inline constexpr int max_shards = 10000;

/// The three pictures that a failure can leave.
enum class Role : std::uint8_t { expected, actual, diff };
inline constexpr std::array all_roles{Role::expected, Role::actual, Role::diff};

[[nodiscard]] std::string_view to_string(Role role) noexcept;
[[nodiscard]] bool has_image(const Result& result, Role role) noexcept;
/// Relative to the report's folder.
[[nodiscard]] std::string image_file(std::string_view name, Role role);

/// `folder` if it holds a report, or else all the folders below it that do. Throws `no-report`.
[[nodiscard]] std::vector<std::filesystem::path> find_reports(const std::filesystem::path& folder);

/// Removes the files of the report in `folder`, if there is one, and nothing else.
void remove_report(const std::filesystem::path& folder);

/// Puts the results in order, and writes the three report files beside the pictures in `folder`.
void write_report(Report& report, const std::filesystem::path& folder);

/// Removes a file, and then each folder between it and `root` that this leaves empty.
void remove_and_tidy(const std::filesystem::path& root, const std::filesystem::path& relative);

/// From the keys that a case and its result share.
[[nodiscard]] Tolerance read_tolerance(Json json);

[[nodiscard]] std::string report_json(const Report& report);
[[nodiscard]] std::string report_junit(const Report& report);
/// Holds one picture in memory at a time.
void write_report_page(const Report& report, std::string_view json,
                       const std::filesystem::path& folder);

}  // namespace rastile::golden
