#include "support/tiled_folder.hpp"

#include <fmt/core.h>

namespace rastile::test {

std::string tmx_with(std::string_view body, std::string_view attributes) {
    return fmt::format(
        R"(<map {} orientation="orthogonal" width="2" height="2" tilewidth="4" tileheight="4">
<tileset firstgid="1" source="tiles.tsx"/>
{}
</map>
)",
        attributes, body);
}

std::string tmj_with(std::string_view layers, std::string_view members) {
    return fmt::format(
        R"({{"orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 4, "tileheight": 4,
"tilesets": [{{"firstgid": 1, "source": "tiles.tsx"}}], "layers": [
{}
]{}{}}}
)",
        layers, members.empty() ? "" : ", ", members);
}

std::string csv_layer(std::string_view cells, std::string_view attributes) {
    return fmt::format(R"(<layer {} name="ground"><data encoding="csv">{}</data></layer>)",
                       attributes, cells);
}

std::string object_layer(std::string_view objects) {
    return fmt::format(R"(<objectgroup name="things">{}</objectgroup>)", objects);
}

std::string one_property(std::string_view name, std::string_view type, std::string_view value) {
    return fmt::format(R"(<properties><property name="{}" type="{}" value="{}"/></properties>)",
                       name, type, value);
}

std::string with_change(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

std::string brief(const Diagnostics& diagnostics) {
    std::string text;
    for (const Diagnostic& found : diagnostics) {
        text += fmt::format("{}{}{}@{}:{}", text.empty() ? "" : " ",
                            found.severity == Severity::error ? "!" : "", found.code,
                            std::filesystem::path(found.where.file).filename().string(),
                            found.where.line);
        if (found.message.empty() || found.remedy.empty()) text += " (unexplained)";
    }
    return text;
}

TiledFolder::TiledFolder() {
    Image image({12, 8});
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) image.at(x, y) = pixel(x, y);
    }
    write_png("tiles.png", image);
    write("tiles.tsx", tsx_with(""));
    // The search for a project or its rules stops here.
    write(".git", "");
}

Pixel TiledFolder::pixel(int x, int y) {
    return premultiply({static_cast<std::uint8_t>(x), static_cast<std::uint8_t>(y), 9, 255});
}

std::string TiledFolder::tsx_with(std::string_view body, std::string_view attributes) {
    return fmt::format(R"(<tileset {} name="tiles" tilewidth="4" tileheight="4">
<image source="tiles.png" width="12" height="8"/>
{}
</tileset>
)",
                       attributes, body);
}

}  // namespace rastile::test
