#pragma once

#include "core/model/catalogue.h"

#include <QFrame>

namespace wg::ui {

/// A headline figure in large type, with its share of the theoretical peak.
class MetricCard : public QFrame {
public:
    explicit MetricCard(const Headline& headline, QWidget* parent = nullptr);

    void setResult(const DeviceInfo* device, const Result* result, bool measuring);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Face {
        QString status;
        std::optional<Status> outcome;
        QString number, unit;
        std::optional<double> share;
        QString left, right, reason;
    };

    const Headline& m_headline;
    Face m_face;
};

} // namespace wg::ui
