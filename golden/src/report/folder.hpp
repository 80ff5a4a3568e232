#pragma once
#include <rastile/golden/report.hpp>
#include <rastile/raster/image_file.hpp>

#include <array>

#include "core/json.hpp"

namespace rastile::golden {

inline constexpr int max_shards = 10000;

/// The three pictures that a failure can leave, and the parts of them that the page shows.
enum class Role : std::uint8_t { expected, actual, diff, view };
inline constexpr std::array all_roles{Role::expected, Role::actual, Role::diff, Role::view};

/// A view is JSON between these two. A page on the disk may load a script, and no other file.
inline constexpr std::string_view view_opening = "receiveView(";
inline constexpr std::string_view view_closing = ");\n";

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

/// Copies a file of any size, whole or not at all. Throws as `read_file` and `OutputFile` do.
void copy_in_pieces(const std::filesystem::path& from, const std::filesystem::path& to);

/// Removes a file, and then each folder between it and `root` that this leaves empty.
void remove_and_tidy(const std::filesystem::path& root, const std::filesystem::path& relative);

/// From the keys that a case and its result share.
[[nodiscard]] Tolerance read_tolerance(Json json);

/// Sorts the causes, and the cases of each.
void sort_causes(std::vector<Cause>& causes);

/// The page has no use for regions, which each view holds too.
enum class Regions : std::uint8_t { listed, left_out };
void write_report_json(const Report& report, Regions regions, const ByteSink& sink);
[[nodiscard]] std::string report_junit(const Report& report);
/// Holds one view in memory at a time.
void write_report_page(const Report& report, const std::filesystem::path& folder);

}  // namespace rastile::golden
