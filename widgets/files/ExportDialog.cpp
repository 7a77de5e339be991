#include "files/ExportDialog.h"

#include "commands/Requests.h"
#include "common/Strings.h"
#include "common/Theme.h"
#include "evaluation/GroundProducts.h"
#include "exporters/RasterLayout.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFileInfo>
#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>
#include <ranges>

namespace tilth {
namespace {

QString summaryHtml(const RasterSummary& raster, const Engine* engine) {
    QString html = ExportDialog::tr("<p>%1 × %2 samples, heights %3 to %4 m.</p>")
                       .arg(raster.shape.columns)
                       .arg(raster.shape.rows)
                       .arg(raster.range.min, 0, 'f', 2)
                       .arg(raster.range.max, 0, 'f', 2);
    if (raster.numbers.empty())
        return html;
    html += ExportDialog::tr("<p>Type these into %1. They are also saved beside the heightmap.</p><table>")
                .arg(toQString(engine->label));
    for (const EngineNumber& number : raster.numbers)
        html += QString("<tr><td width=140>%1</td><td><b>%2</b></td></tr>")
                    .arg(toQString(number.label))
                    .arg(number.value, 0, 'g', 10);
    return html + "</table>";
}

} // namespace

ExportDialog::ExportDialog(Session& session, BackgroundTask& exports, QString suggestion, QWidget* window)
    : QDialog(window),
      session_(session),
      exports_(exports),
      suggestion_(std::move(suggestion)),
      form_(new FlagForm),
      summary_(new QLabel) {
    setWindowTitle(tr("Export"));
    QList<FlagForm::Choice> programs{{tr("Any program"), ""}};
    for (const Engine& engine : engines())
        programs.append({toQString(engine.label), toQString(engine.name)});
    QList<FlagForm::Choice> things;
    for (const MapKind& kind : mapKinds())
        if (kind.isExported())
            things.append({translated(kind.label), toQString(kind.name)});
    for (const ExportFormat& other : exportFormats() | std::views::drop(1))
        things.append({translated(other.label), toQString(other.name)});
    form_->addChoice("what", tr("What"), things);
    form_->addChoice("--for", tr("For"), programs);
    form_->addChoice("format", tr("Format"), {});
    form_->addText("--size", tr("Samples"),
                   tr("Columns and rows over the whole terrain, such as 2049x2049."));
    form_->addText("--range", tr("Height range"), tr("The heights of black and white, such as 0:250."));
    form_->addText("--tiles", tr("Tiles"),
                   tr("Such as 4x4. Tiles share their edge samples and one height range."));
    form_->addText("--error", tr("Largest error"),
                   tr("Metres that the mesh may stray from the samples; 0 keeps every one."));
    form_->addSwitch("--instancing", tr("Scatter as instances"));
    form_->setAssumed("--range", tr("the terrain's own"));
    form_->setAssumed("--tiles", "1x1");
    form_->setAssumed("--error", tr("too small to see"));
    summary_->setObjectName("summary");
    summary_->setTextFormat(Qt::RichText);
    summary_->setWordWrap(true);
    summary_->setAlignment(Qt::AlignTop);
    summary_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    summary_->setMinimumSize(430, 11 * fontMetrics().height());
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    export_ = buttons->addButton(tr("Export…"), QDialogButtonBox::AcceptRole);

    auto* column = new QVBoxLayout(this);
    column->addWidget(form_);
    column->addSpacing(6);
    column->addWidget(summary_, 1);
    column->addWidget(buttons);
    const auto refresh = [this] {
        showRelevantRows();
        showSummary();
    };
    connect(form_, &FlagForm::changed, this, [this, refresh](const QString& flag) {
        if (flag == "--for" || flag == "what")
            form_->setChoices("format", {}); // So that the best format is offered first.
        refresh();
    });
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::chooseFile);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    refresh();
}

const MapKind* ExportDialog::map() const {
    return findMap(form_->value("what").toStdString());
}

const ExportFormat& ExportDialog::format() const {
    return map()
               ? exportFormats().front()
               : *std::ranges::find(exportFormats(), form_->value("what").toStdString(), &ExportFormat::name);
}

void ExportDialog::showRelevantRows() {
    const bool isHeights = map() && map()->raster == MapKind::Raster::Elevations;
    const Result<const Engine*> engine = findEngine(form_->value("--for").toStdString());
    QList<FlagForm::Choice> types;
    for (const std::string_view extension : engine&& isHeights ? (*engine)->extensions
                                            : map()            ? extensionsOf(*map())
                                                               : format().extensions)
        if (const std::string_view label = fileTypeLabel(extension, map() && map()->isPicture());
            !label.empty())
            types.append(
                {QString("%1 (%2)").arg(translated(label), toQString(extension)), toQString(extension)});
    form_->setChoices("format", types);
    for (const char* flag : {"--tiles", "--size", "--error"})
        form_->setRowVisible(flag, format().takes(flag));
    const bool isSceneGlb = format().takes("--instancing") && form_->value("format") == ".glb";
    form_->setRowVisible("--instancing", isSceneGlb);
    form_->setRowVisible("--for", map() || isSceneGlb);
    form_->setRowVisible("--range",
                         isHeights && QStringList{".png", ".r16", ".raw"}.contains(form_->value("format")));
}

Result<ExportRequest> ExportDialog::request(const QString& file) const {
    TILTH_TRY(ExportRequest asked, exportRequestFrom(form_->arguments()));
    asked.file = toPath(file);
    asked.what = format().name;
    if (map())
        asked.map = map()->name;
    return asked;
}

void ExportDialog::showSummary() {
    measuring_.cancel();
    const Result<> shown = [&]() -> Result<> {
        TILTH_TRY(const ExportRequest asked, request(suggestion_ + form_->value("format")));
        const Query query = session_.query();
        if (query.terrain)
            form_->setAssumed("--size", QString("%1x%2").arg(query.shape.columns).arg(query.shape.rows));
        if (!map()) {
            TILTH_TRY(const std::string text, format().describe(query.project, extensionOf(asked.file)));
            summary_->setText(translated(text).toHtmlEscaped());
            return {};
        }
        TILTH_CHECK(query.needTerrain());
        TILTH_TRY(const RasterLayout layout, RasterLayout::of(query.shape, asked));
        form_->setAssumed("--size", QString("%1x%2").arg(layout.shape.columns).arg(layout.shape.rows));
        if (map()->values) {
            summary_->setText(tr("A GeoTIFF holds the values themselves. A 16-bit file spans them from the "
                                 "least to the greatest."));
            return {};
        }
        summary_->setText(tr("Measuring the heights…"));
        measuring_.start({}, [this, query, layout, range = asked.range](const Job& job, const auto&) {
            const auto heights =
                range ? Derived<HeightStatistics>{} : heightStatisticsOf(query.on(layout.shape).during(job));
            return [=, this] {
                summary_->setText(
                    heights ? summaryHtml(layout.summary(range ? *range : (*heights)->range()), layout.engine)
                            : toQString(heights.error().message).toHtmlEscaped());
            };
        });
        return {};
    }();
    export_->setEnabled(bool(shown));
    if (!shown)
        summary_->setText(form_->explain(shown.error().message).toHtmlEscaped() + '.');
}

void ExportDialog::chooseFile() {
    const QString extension = form_->value("format");
    const QString what = form_->value("what");
    QFileDialog dialog(this, tr("Export"), QFileInfo(suggestion_).path(), "*" + extension);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(extension);
    dialog.selectFile(QFileInfo(suggestion_).fileName() + (what == "mesh" ? "" : "-" + what) + extension);
    if (dialog.exec() == QDialog::Accepted)
        exportTo(dialog.selectedFiles().first());
}

void ExportDialog::exportTo(const QString& file) {
    exports_.start(tr("Export"), [&session = session_, asked = *request(file),
                                  query = session_.query()](const Job& job, const auto&) {
        return [&session, report = exportProject(query.during(job), asked)] {
            if (!report) {
                emit session.notice(toQString(report.error().message), true);
                return;
            }
            QStringList lines{tr("Wrote %1").arg(fromPath(report->files.front()))};
            if (report->files.size() > 1)
                lines.first() += tr(" and %1 more").arg(report->files.size() - 1);
            for (const std::string& warning : report->warnings)
                lines << tr("Note: %1").arg(toQString(warning));
            emit session.notice(lines.join('\n'), lines.size() > 1);
        };
    });
    accept();
}

} // namespace tilth
