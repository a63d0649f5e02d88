#include "core/backends/backends.h"
#include "ui/main_window.h"
#include "ui/text.h"

#include <QApplication>
#include <QCommandLineParser>

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("warpgauge");
    QApplication::setApplicationName("warpgauge");
    QApplication::setApplicationVersion(wg::programVersion());

    QCommandLineParser parser;
    parser.setApplicationDescription(wg::ui::qi18n("A GPU benchmark. Without a display, use warpgauge-cli."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.process(application);

    wg::ui::MainWindow window({QApplication::applicationDirPath() + "/warpgauge-cli"}, wg::openDevice);
    window.show();
    return QApplication::exec();
}
