#include "viewport/NoticeBanner.h"

#include "common/Strings.h"
#include "common/Theme.h"

#include <QEvent>
#include <QHBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QToolButton>

namespace tilth {

NoticeBanner::NoticeBanner(QWidget* parent) : QFrame(parent), label_(makeTextLabel()) {
    auto* close = new QToolButton;
    close->setIcon(themedIcon("close"));
    close->setAutoRaise(true);
    close->setAccessibleName(tr("Dismiss"));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(16, 6, 6, 6);
    row->addWidget(label_, 1);
    row->addWidget(close, 0, Qt::AlignTop);
    setAttribute(Qt::WA_NoMousePropagation);
    timeout_.setSingleShot(true);
    connect(&timeout_, &QTimer::timeout, this, &QWidget::hide);
    connect(close, &QToolButton::clicked, this, &QWidget::hide);
    parent->installEventFilter(this);
    hide();
}

void NoticeBanner::showNotice(const QString& text, bool isProblem) {
    constexpr int millisecondsPerCharacter = 90;
    constexpr int togetherMilliseconds = 3000;
    constexpr int mostLines = 7;
    const bool joins = isVisible() && (isProblem_ || isProblem) && age_.elapsed() < togetherMilliseconds;
    QStringList lines = joins ? label_->text().split('\n') : QStringList();
    for (const QString& line : text.split('\n'))
        lines << asSentence(line);
    lines.removeDuplicates();
    if (lines.size() > mostLines)
        lines = lines.last(mostLines - 1) << tr("The console has the others.");
    age_.start();
    isProblem_ = isProblem || (joins && isProblem_);
    label_->setText(lines.join('\n'));
    place();
    show();
    raise();
    update();
    timeout_.start((isProblem_ ? 8000 : 2500) + int(label_->text().size()) * millisecondsPerCharacter);
}

QString NoticeBanner::text() const {
    return label_->text();
}

void NoticeBanner::place() {
    const int wide = std::min(parentWidget()->width() - 24, 620);
    constexpr int scaleBarRoom = 54; // The legend and the north arrow have the top.
    const int tall = heightForWidth(wide);
    setGeometry((parentWidget()->width() - wide) / 2,
                std::max(parentWidget()->height() - tall - scaleBarRoom, 0), wide, tall);
}

bool NoticeBanner::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::Resize)
        place();
    return false;
}

void NoticeBanner::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().window());
    painter.fillRect(0, 0, 5, height(), isProblem_ ? QColor(0xe69f00) : palette().highlight().color());
}

} // namespace tilth
