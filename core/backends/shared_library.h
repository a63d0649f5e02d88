#pragma once

#include <dlfcn.h>

#include <initializer_list>
#include <string>

namespace wg {

/// A library that the user may not have. It stays loaded until the process ends, since drivers leave threads behind.
class SharedLibrary {
public:
    /// Takes the first that opens.
    explicit SharedLibrary(std::initializer_list<std::string> names) {
        for (const std::string& name : names)
            if (!m_handle)
                m_handle = dlopen(name.c_str(), RTLD_LAZY | RTLD_LOCAL);
    }

    explicit operator bool() const { return m_handle != nullptr; }

    /// Null if the library or the function is missing.
    template <class Function>
    Function* find(const char* name) const {
        return m_handle ? reinterpret_cast<Function*>(dlsym(m_handle, name)) : nullptr;
    }

private:
    void* m_handle = nullptr;
};

} // namespace wg
