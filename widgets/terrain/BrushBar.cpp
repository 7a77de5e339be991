#include "terrain/BrushBar.h"

#include "common/Actions.h"
#include "common/Strings.h"
#include "importers/MaskImport.h"
#include "inspector/FileField.h"
#include "terrain/Mask.h"
#include "tools/TerrainTools.h"
#include "viewport/Viewport.h"

#include <QAbstractSpinBox>
#include <QAction>
#include <QActionGroup>
#include <QFormLayout>
#include <QLabel>
#include <QMenu>
#include <QShortcut>
#include <QToolButton>
#include <QWidgetAction>

namespace tilth {

BrushBar::BrushBar(Session& session, LiveResults& results, Viewport& viewport) {
    setIconSize({18, 18});
    tool_ = std::make_shared<BrushTool>([this, &session, &results] {
        return BrushTool::Context{brush_, session.selected() ? session.selected()->id : Id::None,
                                  results.latest().ground()};
    });
    auto* modes = new QActionGroup(this);
    const auto addMode = [&](std::string_view name, const QString& text, int key,
                             std::optional<Brush::Mode> mode) {
        modes
            ->addAction(addNamedAction(*this, name, text, Qt::Key_1 + key,
                                       [this, mode] {
                                           isOn_ = mode.has_value();
                                           brush_.mode = mode.value_or(brush_.mode);
                                           emit toolChanged();
                                       }))
            ->setCheckable(true);
    };
    addMode("no-brush", tr("No brush"), 0, std::nullopt);
    const QStringList texts{tr("Raise"),
                            tr("Lower"),
                            tr("Smooth"),
                            tr("Flatten"),
                            tr("Set the height"),
                            tr("Ramp"),
                            tr("Paint the selected material, scatter or mask")};
    for (int mode = 0; mode < texts.size(); ++mode)
        addMode(Brush::names[mode], texts[mode], mode + 1, Brush::Mode(mode));
    modes->actions().first()->setChecked(true);
    connect(&session, &Session::selectionChanged, this, [this, &session, modes] {
        const auto* mask = session.selected() ? session.selected()->as<Mask>() : nullptr;
        if (mask && mask->type == Mask::Type::Painted)
            modes->actions().last()->trigger();
        else if (isOn_ && session.selected() &&
                 (brush_.paints() ? !takesPaint(*session.selected())
                                  : !session.selected()->as<SculptLayer>()))
            modes->actions().first()->trigger();
    });

    addSeparator();
    QDoubleSpinBox* radius = addNumber(tr("Radius"), tr("In metres"), {0.1, 20'000}, &Brush::radius);
    QDoubleSpinBox* strength = addNumber(tr("Strength"),
                                         tr("Metres that a dab raises or lowers, or the share of the way "
                                            "that it goes. A pen's pressure scales it."),
                                         {0.01, 100}, &Brush::strength);
    QDoubleSpinBox* level = addNumber(tr("Height"), tr("In metres, for the brush that sets it"),
                                      {-12'000, 12'000}, &Brush::height);
    addShapeMenu(session);
    const auto refresh = [=, this] {
        radius->setEnabled(isOn_);
        strength->setEnabled(isOn_);
        level->setEnabled(isOn_ && brush_.mode == Brush::Mode::Set);
    };
    connect(this, &BrushBar::toolChanged, this, refresh);
    refresh();
    for (const auto& [key, factor] : {std::pair{Qt::Key_BracketLeft, 0.8}, {Qt::Key_BracketRight, 1.25}})
        new QShortcut(key, this, [radius, change = factor] { radius->setValue(radius->value() * change); });
    connect(radius, &QDoubleSpinBox::valueChanged, &viewport, &Viewport::updateOverlays);
}

void BrushBar::beginPainting() {
    findChild<QAction*>("paint")->trigger();
}

void BrushBar::addShapeMenu(Session& session) {
    auto* fields = new QWidget;
    auto* form = new QFormLayout(fields);
    const auto addShare = [&](const QString& name, Range limits, double now,
                              const std::function<void(double)>& set) {
        auto* box = new QDoubleSpinBox;
        box->setRange(limits.min, limits.max);
        box->setSingleStep(0.05);
        box->setValue(now);
        box->setToolTip(tr("As a share of the radius"));
        connect(box, &QDoubleSpinBox::valueChanged, this, set);
        form->addRow(name, box);
        return box;
    };
    addShare(tr("Falloff"), {-0.05, 1}, -0.05, [this](double share) {
        brush_.falloff = share < 0 ? std::nullopt : std::optional(share);
    })->setSpecialValueText(tr("Usual"));
    addShare(tr("Spacing"), {0.05, 10}, brush_.spacing, [this](double share) { brush_.spacing = share; });
    addShare(tr("Jitter"), {0, 10}, brush_.jitter, [this](double share) { brush_.jitter = share; });

    auto* button = new QToolButton;
    button->setText(tr("Shape"));
    button->setPopupMode(QToolButton::InstantPopup);
    auto* menu = new QMenu(button);
    auto* holder = new QWidgetAction(menu);
    holder->setDefaultWidget(fields);
    menu->addAction(holder);
    menu->addSeparator();
    QAction* picture = menu->addAction(tr("Shape dabs by a picture…"));
    picture->setCheckable(true);
    connect(picture, &QAction::triggered, this, [this, picture, &session](bool isWanted) {
        brush_.alpha = nullptr;
        if (const QString file = isWanted ? chooseFile(this, FileUse::Picture, {}) : QString();
            !file.isEmpty()) {
            Warnings warnings;
            if (Result<Grid<float>> alpha = readShares(toPath(file), Brush::largestAlpha, {}, warnings))
                brush_.alpha = std::make_shared<const Grid<float>>(*std::move(alpha));
            else
                warnings.push_back(alpha.error().message);
            session.notifyAll(warnings);
        }
        picture->setChecked(brush_.alpha != nullptr);
    });
    button->setMenu(menu);
    addSeparator();
    addWidget(button);
}

QDoubleSpinBox* BrushBar::addNumber(const QString& name, const QString& tip, Range limits,
                                    double Brush::* value) {
    auto* label = new QLabel(name);
    label->setContentsMargins(8, 0, 4, 0);
    auto* box = new QDoubleSpinBox;
    box->setRange(limits.min, limits.max);
    box->setValue(brush_.*value);
    box->setStepType(QAbstractSpinBox::AdaptiveDecimalStepType);
    box->setAccessibleName(name);
    box->setToolTip(tip);
    box->setMaximumWidth(fontMetrics().horizontalAdvance("0000.00") + 26);
    connect(box, &QDoubleSpinBox::valueChanged, this,
            [this, value](double number) { brush_.*value = number; });
    addWidget(label);
    addWidget(box);
    return box;
}

} // namespace tilth
