#include "phrases.hpp"

#include <fmt/core.h>

namespace rastile::cli {

std::string counted(std::int64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

const char* severity_word(const Diagnostic& diagnostic) {
    return diagnostic.severity == Severity::error ? "error" : "warning";
}

std::string message_in_context(const Diagnostic& diagnostic) {
    const std::string& context = diagnostic.where.context;
    return context.empty() ? diagnostic.message : diagnostic.message + " (" + context + ')';
}

std::string file_list(std::string_view heading, std::span<const std::string> files) {
    constexpr std::size_t most_listed = 50;
    std::string text = fmt::format("{}:\n", heading);
    for (std::size_t i = 0; i < files.size(); ++i) {
        if (i == most_listed) return text + fmt::format("  and {} more\n", files.size() - i);
        text += "  " + printable(files[i]) + '\n';
    }
    return text;
}

std::string replaced(std::string text, std::string_view part, std::string_view replacement) {
    for (std::size_t at = text.find(part); at != std::string::npos;
         at = text.find(part, at + replacement.size())) {
        text.replace(at, part.size(), replacement);
    }
    return text;
}

}  // namespace rastile::cli
