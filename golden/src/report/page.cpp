#include <fmt/core.h>

#include "core/file.hpp"
#include "page_text.hpp"
#include "report/folder.hpp"

namespace rastile::golden {
namespace {

std::string to_base64(std::string_view bytes) {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text((bytes.size() + 2) / 3 * 4, '=');
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        const std::string_view group = bytes.substr(at, 3);
        std::uint32_t bits = 0;
        for (std::size_t n = 0; n < group.size(); ++n) {
            bits |= static_cast<std::uint8_t>(group[n]) << (16 - 8 * n);
        }
        for (std::size_t n = 0; n <= group.size(); ++n) {
            text[at / 3 * 4 + n] = digits[bits >> (18 - 6 * n) & 63];
        }
    }
    return text;
}

/// JSON has `<` only within strings, and without one nothing can end the script element early.
std::string without_markup(std::string_view json) {
    std::string text;
    for (const char c : json) {
        text += c == '<' ? "\\u003c" : c == '>' ? "\\u003e" : std::string_view(&c, 1);
    }
    return text;
}

}  // namespace

void write_report_page(const Report& report, std::string_view json,
                       const std::filesystem::path& folder) {
    OutputFile page(folder / "report.html");
    page.write(fmt::format(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<title>Golden images: {} of {} failed</title>\n<style>\n{}</style>\n{}"
        "<script id=\"report\" type=\"application/json\">{}</script>\n",
        report.failures(), report.results.size(), page_style, page_markup, without_markup(json)));
    for (std::size_t index = 0; index < report.results.size(); ++index) {
        const Result& result = report.results[index];
        for (const Role role : all_roles) {
            if (!has_image(result, role)) continue;
            page.write(
                fmt::format("<script id=\"{}-{}\" type=\"text/plain\">", to_string(role), index));
            page.write(to_base64(read_file(folder / image_file(result.name, role))));
            page.write("</script>\n");
        }
    }
    page.write(fmt::format("<script>\n{}</script>\n</html>\n", page_script));
    page.commit();
}

}  // namespace rastile::golden
