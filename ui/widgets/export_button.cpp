#include "ui/widgets/export_button.h"

#include "core/model/files.h"
#include "core/model/json.h"
#include "core/results/csv.h"
#include "ui/text.h"

#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QRegularExpression>

namespace wg::ui {

ExportButton::ExportButton(std::function<QString()> baseName, QWidget* parent)
    : QPushButton(qi18n("Export"), parent), m_baseName(std::move(baseName)) {
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::TabFocus);
    setMenu(new QMenu(this));
    setEnabled(false);
}

void ExportButton::addFormat(const QString& title, const QString& suffix, const std::function<QByteArray()>& contents) {
    menu()->addAction(title + "…", this, [=, this] { save(title, suffix, contents()); });
}

void ExportButton::addRunFormats(const std::function<Run()>& run) {
    addFormat(qi18n("Table (CSV)"), "csv", [run] { return QByteArray::fromStdString(toCsv(run())); });
    addFormat(qi18n("Run file (JSON)"), "json", [run] { return QByteArray::fromStdString(toRunFile(run())); });
}

void ExportButton::save(const QString& title, const QString& suffix, const QByteArray& contents) {
    QFileDialog dialog(this, title, {}, "*." + suffix);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    dialog.selectFile(m_baseName().toLower().replace(QRegularExpression("\\W+"), "-") + "." + suffix);
    if (dialog.exec() != QDialog::Accepted)
        return;
    try {
        const std::filesystem::path path = QFile::encodeName(dialog.selectedFiles().constFirst()).toStdString();
        checkWritable(path);
        saveFile(path, contents.toStdString());
    } catch (const std::runtime_error& error) {
        QMessageBox::warning(this, qi18n("Not saved"), plainTip(error.what()));
    }
}

} // namespace wg::ui
