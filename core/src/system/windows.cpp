#include <windows.h>
// It needs the types of windows.h.
#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <clocale>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <string_view>
#include <thread>
#include <utility>

#include "core/path_pattern.hpp"
#include "core/system.hpp"
#include "core/utf8.hpp"

namespace rastile::system {
namespace {
namespace fs = std::filesystem;

constexpr DWORD longest_path = 1 << 15;

struct CloseSystemHandle {
    void operator()(HANDLE handle) const {
        if (handle != INVALID_HANDLE_VALUE) CloseHandle(handle);
    }
};
using Handle = std::unique_ptr<void, CloseSystemHandle>;

std::error_code last_error() {
    return {static_cast<int>(GetLastError()), std::system_category()};
}

std::string to_utf8(std::wstring_view text) {
    // A UTF-16 unit takes at most three bytes.
    std::string bytes(3 * text.size(), '\0');
    bytes.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()),
                                     bytes.data(), static_cast<int>(bytes.size()), nullptr,
                                     nullptr));
    return bytes;
}

std::wstring to_utf16(std::string_view bytes) {
    std::wstring text(bytes.size(), L'\0');
    text.resize(MultiByteToWideChar(CP_UTF8, 0, bytes.data(), static_cast<int>(bytes.size()),
                                    text.data(), static_cast<int>(text.size())));
    return text;
}

std::wstring wide_environment(const std::wstring& name) {
    const wchar_t* const value = _wgetenv(name.c_str());
    return value != nullptr ? value : L"";
}

HANDLE handle_of(std::FILE* stream) {
    const int descriptor = _fileno(stream);
    if (descriptor < 0) return INVALID_HANDLE_VALUE;
    return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor));
}

/// As the C runtime splits a command line: backslashes are doubled only before a quote.
std::wstring quoted_argument(std::wstring_view word) {
    std::wstring quoted = L"\"";
    std::size_t backslashes = 0;
    for (const wchar_t letter : word) {
        if (letter == L'"') quoted.append(backslashes + 1, L'\\');
        backslashes = letter == L'\\' ? backslashes + 1 : 0;
        quoted += letter;
    }
    return quoted.append(backslashes, L'\\') + L'"';
}

/// Null if it cannot be started, with the cause in `last_error`.
Handle start_process(fs::path program, std::span<const std::string> arguments, HANDLE input,
                     HANDLE output, HANDLE errors) {
    if (_wcsicmp(program.extension().c_str(), L".exe") != 0) program += L".exe";
    std::wstring command = quoted_argument(program.make_preferred().native());
    for (const std::string& word : arguments) command += L' ' + quoted_argument(to_utf16(word));

    STARTUPINFOW startup{.cb = sizeof(STARTUPINFOW),
                         .dwFlags = STARTF_USESTDHANDLES,
                         .hStdInput = input,
                         .hStdOutput = output,
                         .hStdError = errors};
    PROCESS_INFORMATION started{};
    if (CreateProcessW(nullptr, command.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr,
                       &startup, &started) == 0) {
        return nullptr;
    }
    CloseHandle(started.hThread);
    return Handle(started.hProcess);
}

int exit_status(const Handle& process) {
    DWORD status = 0;
    GetExitCodeProcess(process.get(), &status);
    return static_cast<int>(status);
}

Handle open_for_child(const wchar_t* file, DWORD access, DWORD creation) {
    SECURITY_ATTRIBUTES inherited{sizeof(SECURITY_ATTRIBUTES), nullptr, TRUE};
    // Programs that other threads start inherit it too, and must not keep the file in place.
    constexpr DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    return Handle(
        CreateFileW(file, access, sharing, &inherited, creation, FILE_ATTRIBUTE_NORMAL, nullptr));
}

/// A caller can make arguments up. MinGW gives `main` a copy, so the words are compared.
bool are_own_arguments(int argc, const char* const* argv) {
    const auto same = [](std::string_view a, std::string_view b) { return a == b; };
    return __argv != nullptr && std::equal(argv, argv + argc, __argv, __argv + __argc, same);
}

/// A program with no console window has only the streams that were redirected. The others go to the
/// console that started it or else nowhere, so that printing never fails.
void connect_missing_streams() {
    std::vector<std::FILE*> missing;
    for (std::FILE* stream : {stdout, stderr}) {
        if (GetFileType(handle_of(stream)) == FILE_TYPE_UNKNOWN) missing.push_back(stream);
    }
    if (missing.empty()) return;
    const char* const device = AttachConsole(ATTACH_PARENT_PROCESS) != 0 ? "CONOUT$" : "NUL";
    for (std::FILE* stream : missing) {
        // Asking a console for its mode needs the right to read.
        if (std::freopen(device, "w+", stream) != nullptr) std::setvbuf(stream, nullptr, _IONBF, 0);
    }
}

/// Adds what `folder` holds that `pattern` matches, in any case. A dot at the start hides a name.
void add_matches(const fs::path& folder, const std::string& pattern, std::vector<fs::path>& found) {
    std::string glob;
    for (const char letter : fold_case(pattern)) {
        glob += letter == '[' ? "\\[" : std::string_view(&letter, 1);
    }
    std::error_code unreadable;
    for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder, unreadable)) {
        const std::string name = to_utf8(entry.path().filename().native());
        if (name.starts_with('.') && !pattern.starts_with('.')) continue;
        if (matches_glob(glob, fold_case(name))) found.push_back(folder / entry.path().filename());
    }
}

}  // namespace

std::vector<std::string> start_program(int argc, const char* const* argv) {
    // Microsoft's std::filesystem converts narrow paths by this locale. LLVM's goes by the code
    // page, which the program's manifest makes UTF-8.
    std::setlocale(LC_CTYPE, ".UTF-8");
    connect_missing_streams();
    // The code page belongs to the console, which outlives the program.
    static const UINT earlier_page = GetConsoleOutputCP();
    std::atexit([] { SetConsoleOutputCP(earlier_page); });
    SetConsoleOutputCP(CP_UTF8);
    for (std::FILE* stream : {stdin, stdout, stderr}) {
        if (_fileno(stream) >= 0) _setmode(_fileno(stream), _O_BINARY);
    }

    // What `main` was given has lost every character that the system's code page lacks.
    int count = 0;
    wchar_t** const words =
        are_own_arguments(argc, argv) ? CommandLineToArgvW(GetCommandLineW(), &count) : nullptr;
    if (words == nullptr) return {argv + std::min(argc, 1), argv + argc};
    std::vector<std::string> arguments;
    for (int index = 1; index < count; ++index) arguments.push_back(to_utf8(words[index]));
    LocalFree(words);
    return arguments;
}

std::vector<std::string> expand_wildcards(const std::string& argument) {
    const fs::path whole = to_utf16(argument);
    if (whole.relative_path().native().find_first_of(L"*?") == std::wstring::npos)
        return {argument};
    std::vector<fs::path> found{whole.root_path()};
    for (const fs::path& part : whole.relative_path()) {
        std::vector<fs::path> deeper;
        for (const fs::path& folder : found) {
            if (part.native().find_first_of(L"*?") != std::wstring::npos) {
                add_matches(folder, to_utf8(part.native()), deeper);
            } else if (std::error_code unknown; exists(folder / part, unknown)) {
                deeper.push_back(folder / part);
            }
        }
        found = std::move(deeper);
    }
    if (found.empty()) return {argument};
    std::vector<std::string> paths;
    for (const fs::path& path : found) paths.push_back(to_utf8(path.native()));
    std::ranges::sort(paths);
    return paths;
}

std::string shell_word(std::string_view word) {
    // Double quotes are the only kind that cmd, PowerShell and Git's bash all take.
    const auto plain = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '-' && c <= ':') ||
               c == '_';
    };
    if (!word.empty() && std::ranges::all_of(word, plain)) return std::string(word);
    return to_utf8(quoted_argument(to_utf16(word)));
}

bool is_null_device(std::string_view name) {
    return name == "/dev/null" || fold_case(name) == "nul";
}

std::string environment(const char* name) {
    return to_utf8(wide_environment(to_utf16(name)));
}

fs::path program_folder() {
    std::wstring path(longest_path, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), longest_path));
    std::error_code unknown;
    return fs::canonical(path, unknown).parent_path();
}

fs::path data_folder() {
    return wide_environment(L"APPDATA");
}

int available_threads() noexcept {
    return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

bool is_terminal(std::FILE* stream) noexcept {
    // `_isatty` is true of NUL too, and a console takes escape sequences only when asked to.
    const HANDLE console = handle_of(stream);
    DWORD mode = 0;
    return GetConsoleMode(console, &mode) != 0 &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

std::FILE* open_file(const fs::path& file, Access access) noexcept {
    // Not every C runtime knows fopen's "x".
    const int writing = _O_WRONLY | _O_CREAT | (access == Access::create ? _O_EXCL : _O_TRUNC);
    const int flags = _O_BINARY | _O_NOINHERIT | (access == Access::read ? _O_RDONLY : writing);
    const int descriptor = _wopen(file.c_str(), flags, _S_IREAD | _S_IWRITE);
    if (descriptor < 0) {
        // The causes that other systems give, for a name that no file can have and for a folder.
        const int cause = errno == EINVAL ? ENOENT : errno;
        std::error_code unknown;
        const bool is_folder = cause == EACCES && is_directory(file, unknown);
        errno = is_folder ? EISDIR : cause;
        return nullptr;
    }
    std::FILE* const stream = _fdopen(descriptor, access == Access::read ? "rb" : "wb");
    if (stream == nullptr) _close(descriptor);
    return stream;
}

std::error_code replace_file(const fs::path& from, const fs::path& to) {
    // A file cannot be replaced while it is open, as it briefly is to scanners and previews.
    constexpr int tries = 20;
    constexpr DWORD pause_ms = 25;
    for (int tried = 1; MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING) == 0;
         ++tried) {
        const DWORD cause = GetLastError();
        const bool is_open = cause == ERROR_SHARING_VIOLATION || cause == ERROR_ACCESS_DENIED;
        if (!is_open || tried == tries) return last_error();
        Sleep(pause_ms);
    }
    return {};
}

void flush_to_disk(const fs::path& file) noexcept {
    const int descriptor = _wopen(file.c_str(), _O_WRONLY | _O_BINARY | _O_NOINHERIT);
    if (descriptor < 0) return;
    _commit(descriptor);
    _close(descriptor);
}

fs::path make_temporary_folder() {
    std::error_code error;
    // It is within the user's profile, so others cannot read it.
    const fs::path parent = fs::temp_directory_path(error);
    for (int serial = 0; !error; ++serial) {
        fs::path folder = parent / ("rastile-" + std::to_string(GetCurrentProcessId()) + "-" +
                                    std::to_string(serial));
        if (fs::create_directory(folder, error)) return folder;
    }
    return {};
}

fs::path find_program(const std::string& name) {
    std::wstring path(longest_path, L'\0');
    path.resize(SearchPathW(wide_environment(L"PATH").c_str(), to_utf16(name).c_str(), L".exe",
                            longest_path, path.data(), nullptr));
    return path;
}

Ending run_program(const fs::path& program, std::span<const std::string> arguments,
                   const fs::path& log, std::chrono::seconds timeout) {
    const Handle input = open_for_child(L"NUL", GENERIC_READ, OPEN_EXISTING);
    const Handle output = open_for_child(log.c_str(), GENERIC_WRITE, CREATE_ALWAYS);
    if (output.get() == INVALID_HANDLE_VALUE) return {Ending::Cause::not_started, 0, last_error()};
    const Handle process =
        start_process(L"." / program, arguments, input.get(), output.get(), output.get());
    if (!process) return {Ending::Cause::not_started, 0, last_error()};

    const auto wait_ms = std::min<std::int64_t>(1000 * timeout.count(), INFINITE - 1);
    if (WaitForSingleObject(process.get(), static_cast<DWORD>(wait_ms)) == WAIT_OBJECT_0) {
        return {Ending::Cause::exited, exit_status(process)};
    }
    TerminateProcess(process.get(), 1);
    WaitForSingleObject(process.get(), INFINITE);
    return {Ending::Cause::timed_out};
}

std::error_code hand_over(const fs::path& program, std::span<const std::string> arguments) {
    // One program cannot replace another here, so this one waits and passes the status on.
    const Handle process =
        start_process(program, arguments, handle_of(stdin), handle_of(stdout), handle_of(stderr));
    if (!process) return last_error();
    WaitForSingleObject(process.get(), INFINITE);
    std::exit(exit_status(process));
}

Subprocess::Subprocess(const std::string& name, std::span<const std::string> arguments,
                       Errors errors) {
    // Left to itself, Windows would look in the working folder first.
    const fs::path program = find_program(name);
    // No other program may start while the far ends are open, or it would inherit them.
    static std::mutex starting;
    const std::lock_guard lock(starting);
    HANDLE ends[4] = {};
    const bool piped = !program.empty() && CreatePipe(&ends[0], &ends[1], nullptr, 0) != 0 &&
                       CreatePipe(&ends[2], &ends[3], nullptr, 0) != 0;
    const Handle its_input(ends[0]);
    Handle input(ends[1]);
    Handle output(ends[2]);
    const Handle its_output(ends[3]);
    Handle process;
    if (piped) {
        SetHandleInformation(its_input.get(), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
        SetHandleInformation(its_output.get(), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
        const Handle nowhere = open_for_child(L"NUL", GENERIC_WRITE, OPEN_EXISTING);
        process = start_process(program, arguments, its_input.get(), its_output.get(),
                                (errors == Errors::in_output ? its_output : nowhere).get());
    }
    if (!process) {
        refusal_ = last_error();
        return;
    }
    const auto stream = [](Handle& end, const char* mode) {
        return _fdopen(_open_osfhandle(reinterpret_cast<std::intptr_t>(end.release()), 0), mode);
    };
    input_ = stream(input, "wb");
    output_ = stream(output, "rb");
    process_ = reinterpret_cast<std::intptr_t>(process.release());
}

int Subprocess::finish() noexcept {
    if (process_ == 0) return -1;
    std::fclose(std::exchange(input_, nullptr));
    std::fclose(std::exchange(output_, nullptr));
    const Handle process(reinterpret_cast<HANDLE>(std::exchange(process_, 0)));
    WaitForSingleObject(process.get(), INFINITE);
    return exit_status(process);
}

}  // namespace rastile::system
