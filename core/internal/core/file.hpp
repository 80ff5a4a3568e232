#pragma once
#include <rastile/core/limits.hpp>

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace rastile {

/// All of a file's bytes, from the disk. Readers of assets use a `FileSource` instead. Throws
/// `missing-file` or `unreadable-file` as `Failure::cannot_run`, and `limit-exceeded` past
/// `Limits::expanded_bytes`.
[[nodiscard]] std::string read_file(const std::filesystem::path& path, const Limits& limits = {});

class PartialFile;

/// For a program's `main`: from now on, Ctrl-C and a request to terminate remove the temporary
/// files of each `OutputFile` before they end the process.
void remove_partial_files_on_signals() noexcept;

/// Writes a file atomically: whole, or not at all. Bytes go to a temporary file beside the target,
/// which `commit` renames over it; without that, an earlier file stays as it was. Missing folders
/// are made. A device or a pipe is written directly. Failures throw `unwritable-file`.
class OutputFile {
public:
    explicit OutputFile(std::filesystem::path path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    void write(std::string_view bytes);
    void commit();

private:
    [[noreturn]] void fail(const std::string& cause) const;

    std::filesystem::path path_;
    std::unique_ptr<PartialFile> temporary_;
    std::FILE* stream_ = nullptr;
};

/// Writes `bytes` through an `OutputFile`.
void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace rastile
