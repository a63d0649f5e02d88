#pragma once

#include "ui/models/workbench.h"

#include <QPushButton>

class QLabel;
class QProgressBar;

namespace wg::ui {

/// A page's primary action. While any job runs it is Stop.
class RunButton : public QPushButton {
public:
    RunButton(Workbench& workbench, const std::function<void()>& start, QWidget* parent = nullptr);
    void setLabel(const QString& label);

private:
    void refresh();

    Workbench& m_workbench;
    QString m_label;
};

/// One line on how a job stands, over a thin bar.
class JobStatus : public QWidget {
public:
    explicit JobStatus(QWidget* parent = nullptr);
    void setJob(const Workbench& workbench, const JobKey& key);

private:
    QLabel* m_text;
    QProgressBar* m_bar;
};

} // namespace wg::ui
