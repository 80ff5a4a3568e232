#include <fmt/core.h>

#include "core/file.hpp"
#include "page_text.hpp"
#include "report/folder.hpp"

namespace rastile::golden {
namespace {

/// JSON has `<` only within strings, and without one nothing can end the script element early.
std::string without_markup(std::string_view json) {
    std::string text;
    for (std::size_t at = 0; (at = json.find('<')) != std::string_view::npos;) {
        text.append(json.substr(0, at)).append("\\u003c");
        json.remove_prefix(at + 1);
    }
    return text.append(json);
}

}  // namespace

void write_report_page(const Report& report, const std::filesystem::path& folder) {
    OutputFile page(folder / "report.html");
    const std::string title = report.from_diff
                                  ? fmt::format("Map changes: {}", report.results.size())
                                  : fmt::format("Golden images: {} of {} failed", report.failures(),
                                                report.results.size());
    page.write(
        fmt::format("<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                    "<title>{}</title>\n<style>\n{}</style>\n{}"
                    "<script id=\"report\" type=\"application/json\">",
                    title, page_style, page_markup));
    write_report_json(report, Regions::left_out,
                      [&](std::string_view json) { page.write(without_markup(json)); });
    // The code comes before the views, so that the page works while those are still being read.
    page.write(fmt::format("</script>\n<script>\n{}{}</script>\n", page_viewer, page_script));

    // The page loads the rest from their files, when they are shown.
    std::uintmax_t room = 32 << 20;
    for (std::size_t index = 0; index < report.results.size(); ++index) {
        if (!report.results[index].images.view) continue;
        const std::filesystem::path file =
            folder / image_file(report.results[index].name, Role::view);
        std::error_code unknown;
        const std::uintmax_t length = std::filesystem::file_size(file, unknown);
        if (length > room || length < view_opening.size() + view_closing.size()) continue;
        room -= length;
        std::string view = read_file(file).substr(view_opening.size());
        view.erase(view.rfind(')') == std::string::npos ? 0 : view.rfind(')'));
        page.write(fmt::format("<script id=\"view-{}\" type=\"application/json\">", index));
        page.write(without_markup(view));
        page.write("</script>\n");
    }
    page.write("</html>\n");
    page.commit();
}

}  // namespace rastile::golden
