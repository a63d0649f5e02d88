#include "core/health/pci_names.h"

#ifdef WARPGAUGE_LIBPCI
extern "C" {
#include <pci/pci.h>
}

#include <array>

namespace wg {
namespace {

void ignoreMessage(char* /*format*/, ...) {}

// libpci's pointer has this attribute in its type, which [[noreturn]] would not match.
__attribute__((noreturn)) void giveUpOnNames(char* /*format*/, ...) {
    std::fputs("The system's list of PCI names is damaged. Reinstall pci.ids or hwdata.\n", stderr);
    std::_Exit(3);
}

} // namespace

std::optional<std::string> pciName(unsigned vendor, unsigned device) {
    std::array<char, 256> name{};
    pci_access* const library = pci_alloc();
    // pci_init would set these, but it ends the process where it finds no bus. A lookup calls them.
    library->debug = library->warning = ignoreMessage;
    library->error = giveUpOnNames;
    const char* found =
        pci_lookup_name(library, name.data(), name.size(), PCI_LOOKUP_DEVICE | PCI_LOOKUP_NO_NUMBERS, vendor, device);
    std::optional<std::string> text = found ? std::optional(std::string(found)) : std::nullopt;
    pci_cleanup(library);
    return text;
}

} // namespace wg
#else
std::optional<std::string> wg::pciName(unsigned /*vendor*/, unsigned /*device*/) {
    return std::nullopt;
}
#endif
