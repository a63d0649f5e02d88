#include "ui/widgets/chart_panel.h"

#include "ui/text.h"
#include "ui/widgets/chart_style.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/theme.h"

#include <QBuffer>
#include <QSvgGenerator>

namespace wg::ui {
namespace {

constexpr int pictureMargin = 24;
constexpr int titleHeight = 36;
constexpr int legendIndent = 50;

class LegendEntry : public QAbstractButton {
public:
    LegendEntry(const ChartCanvas& canvas, std::size_t series) : m_canvas(canvas), m_series(series) {
        setCheckable(true);
        setCursor(Qt::PointingHandCursor);
        setFocusPolicy(Qt::TabFocus);
        setAttribute(Qt::WA_Hover);
        setFixedHeight(legendEntryHeight);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        if (hasFocus() || underMouse())
            fillRounded(painter, rect(), 7, hasFocus() ? Theme::current().accentWash : Theme::current().hover);
        painter.setOpacity(isChecked() ? 1 : 0.35);
        const Chart::Series& series = m_canvas.chart().series.at(m_series);
        drawLegendEntry(painter, rect(), m_series, series.name, isChecked() ? series.note : qi18n("hidden"),
                        series.faulty);
    }

private:
    const ChartCanvas& m_canvas;
    std::size_t m_series;
};

} // namespace

ChartPanel::ChartPanel(QWidget* parent) : QWidget(parent), m_canvas(new ChartCanvas), m_legend(new QGridLayout) {
    m_legend->setContentsMargins(legendIndent, 0, 0, 0);
    m_legend->setSpacing(0);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(m_canvas, 1);
    column->addLayout(m_legend);
}

void ChartPanel::setChart(Chart chart) {
    m_canvas->setChart(std::move(chart));
    const std::vector<Chart::Series>& all = m_canvas->chart().series;
    if (m_entries.size() != all.size()) {
        qDeleteAll(std::exchange(m_entries, {}));
        for (std::size_t index = 0; index < all.size(); ++index) {
            QAbstractButton* entry = m_entries.emplace_back(new LegendEntry(*m_canvas, index));
            connect(entry, &QAbstractButton::clicked, this,
                    [=, this](bool on) { m_canvas->setSeriesVisible(index, on); });
        }
        arrangeLegend();
    }
    for (std::size_t index = 0; index < all.size(); ++index) {
        m_entries[index]->setText(all[index].name);
        m_entries[index]->setAccessibleDescription(all[index].note);
        m_entries[index]->setToolTip(plainTip(all[index].tip));
        m_entries[index]->setChecked(m_canvas->isSeriesVisible(index));
        m_entries[index]->update();
    }
}

int ChartPanel::legendColumns() const {
    return std::max(3, (width() - legendIndent) / legendEntryWidth);
}

void ChartPanel::arrangeLegend() {
    const int columns = legendColumns();
    for (int index = 0; QAbstractButton * entry : m_entries) {
        m_legend->removeWidget(entry);
        m_legend->addWidget(entry, index / columns, index % columns);
        ++index;
    }
    for (int column = 0; column < std::max(columns, m_legend->columnCount()); ++column)
        m_legend->setColumnStretch(column, column < columns ? 1 : 0);
}

void ChartPanel::resizeEvent(QResizeEvent* event) {
    QWidget::resizeEvent(event);
    arrangeLegend();
}

QSize ChartPanel::pictureSize() const {
    return size() + QSize(2 * pictureMargin, (2 * pictureMargin) + titleHeight);
}

void ChartPanel::drawPicture(QPainter& painter) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(QRect({}, pictureSize()), Theme::current().card);
    painter.translate(pictureMargin, pictureMargin);
    useText(painter, 18, Theme::current().text, QFont::DemiBold);
    painter.drawText(rect(), Qt::AlignTop, m_canvas->chart().title);
    painter.translate(0, titleHeight);
    m_canvas->render(&painter, m_canvas->geometry());
    auto place = m_entries.begin();
    for (std::size_t index = 0; index < m_entries.size(); ++index)
        if (const Chart::Series& series = m_canvas->chart().series[index]; m_canvas->isSeriesVisible(index))
            drawLegendEntry(painter, (*place++)->geometry(), index, series.name, series.note, series.faulty);
}

QByteArray ChartPanel::toPng() {
    QImage image(2 * pictureSize(), QImage::Format_RGB32);
    {
        QPainter painter(&image);
        painter.scale(2, 2);
        drawPicture(painter);
    }
    QBuffer buffer;
    image.save(&buffer, "PNG");
    return buffer.data();
}

QByteArray ChartPanel::toSvg() {
    QBuffer buffer;
    QSvgGenerator svg;
    svg.setOutputDevice(&buffer);
    svg.setSize(pictureSize());
    svg.setViewBox(QRect({}, pictureSize()));
    svg.setTitle("Warpgauge");
    svg.setDescription({});
    QPainter painter(&svg);
    drawPicture(painter);
    painter.end();
    return buffer.data();
}

} // namespace wg::ui
