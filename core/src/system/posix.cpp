#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <sstream>
#include <thread>
#include <utility>

#include "core/system.hpp"

#if defined(__APPLE__)
#include <mach-o/dyld.h>
#elif defined(__linux__)
#include <sched.h>
#include <sys/auxv.h>
#endif

extern char** environ;

namespace rastile::system {
namespace {
namespace fs = std::filesystem;

/// Points into its arguments, which the system only reads.
std::vector<char*> argument_vector(const fs::path& program,
                                   std::span<const std::string> arguments) {
    std::vector<char*> words{const_cast<char*>(program.c_str())};
    words.reserve(arguments.size() + 2);
    for (const std::string& word : arguments) words.push_back(const_cast<char*>(word.c_str()));
    words.push_back(nullptr);
    return words;
}

Ending wait_for(pid_t child, std::chrono::seconds timeout) {
    const auto deadline = std::chrono::steady_clock::now() + timeout;
    int status = 0;
    for (pid_t ended = 0; (ended = waitpid(child, &status, WNOHANG)) != child;) {
        if (ended < 0) return {Ending::Cause::not_started, 0, {errno, std::generic_category()}};
        if (std::chrono::steady_clock::now() > deadline) {
            kill(child, SIGKILL);
            waitpid(child, &status, 0);
            return {Ending::Cause::timed_out};
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    if (WIFSIGNALED(status)) return {Ending::Cause::signalled, WTERMSIG(status)};
    return {Ending::Cause::exited, WEXITSTATUS(status)};
}

}  // namespace

std::vector<std::string> start_program(int argc, const char* const* argv) {
    return {argv + std::min(argc, 1), argv + argc};
}

std::vector<std::string> expand_wildcards(const std::string& argument) {
    return {argument};
}

std::string shell_word(std::string_view word) {
    const auto plain = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= '@' && c <= 'Z') || (c >= '+' && c <= ':') ||
               c == '_';
    };
    if (!word.empty() && std::ranges::all_of(word, plain)) return std::string(word);
    std::string quoted = "'";
    for (const char c : word) quoted += c == '\'' ? "'\\''" : std::string_view(&c, 1);
    return quoted + '\'';
}

bool is_null_device(std::string_view name) {
    return name == "/dev/null";
}

std::string environment(const char* name) {
    const char* const value = std::getenv(name);
    return value != nullptr ? value : "";
}

fs::path program_folder() {
#if defined(__APPLE__)
    char path[4096];
    std::uint32_t room = sizeof path;
    if (_NSGetExecutablePath(path, &room) != 0) return {};
#else
    const char* path = "/proc/self/exe";
#endif
#if defined(__linux__)
    // A sandbox may have no /proc. Then there is the path by which the program was started.
    // NOLINTNEXTLINE(performance-no-int-to-ptr): that is how the system gives it.
    if (access(path, F_OK) != 0) path = reinterpret_cast<const char*>(getauxval(AT_EXECFN));
#endif
    std::error_code unknown;
    return fs::canonical(path, unknown).parent_path();
}

fs::path data_folder() {
    const fs::path home = environment("HOME");
#if defined(__APPLE__)
    return home / "Library/Application Support";
#else
    const fs::path stated = environment("XDG_DATA_HOME");
    return stated.is_absolute() ? stated : home / ".local/share";
#endif
}

int available_threads() noexcept {
#if defined(__linux__)
    // Containers and `taskset` allow fewer cores than the machine has.
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
    return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

bool is_terminal(std::FILE* stream) noexcept {
    return isatty(fileno(stream)) != 0;
}

std::FILE* open_file(const fs::path& file, Access access) noexcept {
    if (access == Access::read) return std::fopen(file.c_str(), "rb");
    return std::fopen(file.c_str(), access == Access::create ? "wbx" : "wb");
}

std::error_code replace_file(const fs::path& from, const fs::path& to) {
    std::error_code error;
    fs::rename(from, to, error);
    return error;
}

void flush_to_disk(const fs::path& file) noexcept {
    const int descriptor = open(file.c_str(), O_RDONLY);
    if (descriptor < 0) return;
    fsync(descriptor);
#if defined(__APPLE__)
    // There, `fsync` stops at the drive's own cache.
    fcntl(descriptor, F_FULLFSYNC);
#endif
    close(descriptor);
}

fs::path make_temporary_folder() {
    std::error_code error;
    std::string name = (fs::temp_directory_path(error) / "rastile-XXXXXX").string();
    return error || mkdtemp(name.data()) == nullptr ? "" : name;
}

fs::path find_program(const std::string& name) {
    std::istringstream folders(environment("PATH"));
    for (std::string folder; std::getline(folders, folder, ':');) {
        fs::path file = fs::path(folder) / name;
        std::error_code unknown;
        if (is_regular_file(file, unknown) && access(file.c_str(), X_OK) == 0) return file;
    }
    return {};
}

Ending run_program(const fs::path& program, std::span<const std::string> arguments,
                   const fs::path& log, std::chrono::seconds timeout) {
    const std::vector<char*> words = argument_vector(program, arguments);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(),
                                     O_WRONLY | O_CREAT | O_TRUNC, 0666);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    pid_t child = 0;
    const int refusal =
        posix_spawn(&child, program.c_str(), &actions, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (refusal != 0) return {Ending::Cause::not_started, 0, {refusal, std::generic_category()}};
    return wait_for(child, timeout);
}

std::error_code hand_over(const fs::path& program, std::span<const std::string> arguments) {
    const std::vector<char*> words = argument_vector(program, arguments);
    execvp(program.c_str(), words.data());
    return {errno, std::generic_category()};
}

Subprocess::Subprocess(const std::string& name, std::span<const std::string> arguments,
                       Errors errors) {
    // No other program may start until the pipes are marked, or it would hold them open.
    static std::mutex starting;
    const std::lock_guard lock(starting);
    int to[2] = {-1, -1};
    int from[2] = {-1, -1};
    if (pipe(to) != 0 || pipe(from) != 0) {
        refusal_ = {errno, std::generic_category()};
        for (const int end : to) close(end);
        return;
    }
    for (const int end : {to[0], to[1], from[0], from[1]}) fcntl(end, F_SETFD, FD_CLOEXEC);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, to[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, from[1], STDOUT_FILENO);
    if (errors == Errors::in_output) {
        posix_spawn_file_actions_adddup2(&actions, from[1], STDERR_FILENO);
    } else {
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    }
    const fs::path program = name;
    const std::vector<char*> words = argument_vector(program, arguments);
    pid_t child = 0;
#if defined(__EMSCRIPTEN__)
    const int refusal = ENOSYS;
#else
    const int refusal = posix_spawnp(&child, words[0], &actions, nullptr, words.data(), environ);
#endif
    posix_spawn_file_actions_destroy(&actions);
    close(from[1]);
    if (refusal != 0) {
        refusal_ = {refusal, std::generic_category()};
        for (const int end : {to[0], to[1], from[0]}) close(end);
        return;
    }
    process_ = child;
    far_end_ = to[0];
    input_ = fdopen(to[1], "w");
    output_ = fdopen(from[0], "r");
}

int Subprocess::finish() noexcept {
    if (process_ == 0) return -1;
    std::fclose(std::exchange(input_, nullptr));
    std::fclose(std::exchange(output_, nullptr));
    close(far_end_);
    int status = 0;
    const bool ended = waitpid(static_cast<pid_t>(std::exchange(process_, 0)), &status, 0) > 0;
    return ended && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

}  // namespace rastile::system
