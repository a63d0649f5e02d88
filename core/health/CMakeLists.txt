pkg_check_modules(pci REQUIRED IMPORTED_TARGET libpci)

add_library(wg_health STATIC
    doctor.cpp doctor_causes.cpp doctor_logs.cpp doctor_sharing.cpp doctor_trials.cpp doctor_versions.cpp peaks.cpp ranges.cpp reviews.cpp system_facts.cpp
    verdict.cpp)
target_link_libraries(wg_health PUBLIC wg_model PRIVATE PkgConfig::pci)
