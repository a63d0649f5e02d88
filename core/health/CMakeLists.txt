add_library(wg_health STATIC
    doctor.cpp doctor_causes.cpp doctor_logs.cpp doctor_sharing.cpp doctor_trials.cpp doctor_versions.cpp pci_names.cpp
    peaks.cpp ranges.cpp reviews.cpp system_facts.cpp verdict.cpp)
target_link_libraries(wg_health PUBLIC wg_model)

# conda-forge has none. Without it, the doctor gives a driverless card's PCI number for its name.
pkg_check_modules(pci IMPORTED_TARGET libpci)
if(pci_FOUND)
    target_link_libraries(wg_health PRIVATE PkgConfig::pci)
    set_source_files_properties(pci_names.cpp PROPERTIES COMPILE_DEFINITIONS WARPGAUGE_LIBPCI)
endif()
