#include "core/file.hpp"

#include <rastile/core/diagnostic.hpp>

#include <fmt/core.h>

#include <cerrno>
#include <memory>
#include <system_error>
#include <utility>

#include "core/system.hpp"
#include "partial_file.hpp"

namespace rastile {
namespace {
namespace fs = std::filesystem;

std::string last_system_error() {
    return std::generic_category().message(errno);
}

[[noreturn]] void fail_to_read(const fs::path& path) {
    const bool missing = errno == ENOENT || errno == ENOTDIR;
    if (missing) {
        throw Error("missing-file", "there is no such file", "check the path and its letter case",
                    {path.string()}, Failure::cannot_run);
    }
    if (errno == EISDIR) {
        throw Error("unreadable-file", "this is a folder, not a file", "name a file in it",
                    {path.string()}, Failure::cannot_run);
    }
    throw Error("unreadable-file", "cannot read the file: " + last_system_error(),
                "name a file that this user may read", {path.string()}, Failure::cannot_run);
}

[[noreturn]] void fail_on_size(const fs::path& path, const Limits& limits) {
    throw Error("limit-exceeded",
                fmt::format("the file is larger than the limit of {} bytes", limits.expanded_bytes),
                "raise the limit with --max-bytes", {path.string()});
}

struct CloseStream {
    void operator()(std::FILE* stream) const { std::fclose(stream); }
};

}  // namespace

std::string read_file(const fs::path& path, const Limits& limits) {
    const std::unique_ptr<std::FILE, CloseStream> stream(
        system::open_file(path, system::Access::read));
    if (!stream) fail_to_read(path);

    // The size is only a hint: a pipe has none.
    std::error_code unknown;
    const auto stated = fs::file_size(path, unknown);
    if (!unknown && std::cmp_greater(stated, limits.expanded_bytes)) fail_on_size(path, limits);

    std::string bytes;
    constexpr std::size_t later_step = 1 << 16;
    for (std::size_t step = unknown ? later_step : stated + 1;; step = later_step) {
        const std::size_t held = bytes.size();
        if (std::cmp_greater(held, limits.expanded_bytes)) fail_on_size(path, limits);
        bytes.resize(held + step);
        const std::size_t got = std::fread(bytes.data() + held, 1, step, stream.get());
        bytes.resize(held + got);
        if (got < step) break;
    }
    if (std::ferror(stream.get()) != 0) fail_to_read(path);
    return bytes;
}

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
    std::error_code error;
    const fs::file_status status = fs::status(path_, error);
    if (system::is_null_device(path_.string()) ||
        (fs::exists(status) && !fs::is_regular_file(status))) {
        stream_ = system::open_file(path_, system::Access::overwrite);
        if (stream_ == nullptr) fail(last_system_error());
        return;
    }
    if (fs::exists(status) && fs::is_symlink(path_, error)) path_ = fs::canonical(path_, error);
    if (path_.has_parent_path()) fs::create_directories(path_.parent_path(), error);

    temporary_ = std::make_unique<PartialFile>(path_.parent_path());
    stream_ = temporary_->stream();
    if (stream_ == nullptr) fail(std::generic_category().message(temporary_->failure()));
    if (fs::exists(status)) fs::permissions(temporary_->path(), status.permissions(), error);
}

OutputFile::~OutputFile() {
    if (stream_ != nullptr) std::fclose(stream_);
}

void OutputFile::write(std::string_view bytes) {
    if (bytes.empty()) return;
    if (std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) {
        fail(last_system_error());
    }
}

void OutputFile::commit() {
    if (std::fclose(std::exchange(stream_, nullptr)) != 0) fail(last_system_error());
    if (!temporary_) return;
    if (const std::error_code error = temporary_->rename(path_)) fail(error.message());
}

void OutputFile::fail(const std::string& cause) const {
    throw Error("unwritable-file", "cannot write the file: " + cause,
                "choose a path in a writable folder with free space", {path_.string()},
                Failure::cannot_run);
}

void write_file(const fs::path& path, std::string_view bytes) {
    OutputFile file(path);
    file.write(bytes);
    file.commit();
}

}  // namespace rastile
