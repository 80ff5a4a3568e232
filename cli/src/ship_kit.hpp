#pragma once
#include <filesystem>
#include <string>
#include <vector>

namespace rastile::cli {

/// The folder of the kit for `target`: `stated` if that is not empty, or else the one that was
/// installed or built with this program. Throws `missing-kit`.
[[nodiscard]] std::filesystem::path find_kit(const std::string& target,
                                             const std::filesystem::path& stated);

/// A game's CMake project, built with a kit in `build/ship-TARGET`. A step that fails throws
/// `build-failed`, after printing what CMake said.
class KitBuild {
public:
    /// Throws `missing-toolchain` unless CMake and the target's compiler are there.
    KitBuild(const std::filesystem::path& project, const std::string& target,
             std::filesystem::path kit);

    /// Gives the assets folder of each of the project's games that has one.
    [[nodiscard]] std::vector<std::filesystem::path> configure() const;
    /// Gives a folder that holds only each game's folder and zip.
    [[nodiscard]] std::filesystem::path build() const;

private:
    /// Whether it succeeded. Its output is in `log_`.
    [[nodiscard]] bool run_cmake(const std::vector<std::string>& arguments) const;
    void run_step(const std::string& step, const std::vector<std::string>& arguments) const;

    std::filesystem::path project_;
    std::filesystem::path kit_;
    std::filesystem::path folder_;
    std::filesystem::path log_;
    std::filesystem::path cmake_;
};

}  // namespace rastile::cli
