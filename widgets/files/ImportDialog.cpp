#include "files/ImportDialog.h"

#include "base/Text.h"
#include "commands/Requests.h"
#include "common/Strings.h"
#include "common/Theme.h"
#include "evaluation/GroundProducts.h"
#include "files/FieldList.h"
#include "files/FieldMap.h"
#include "files/MapThumbnail.h"
#include "importers/FieldImport.h"
#include "project/Merge.h"
#include "project/SceneEdits.h"
#include "project/SensorQueries.h"
#include "project/TerrainQueries.h"
#include "sensors/Field.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QHBoxLayout>
#include <QLabel>
#include <QPixmap>
#include <QPushButton>
#include <QScrollArea>
#include <QVBoxLayout>

namespace tilth {
namespace {

constexpr QSize previewSize(440, 320);

bool hasSuffix(const QString& file, const QString& suffixes) {
    return suffixes.split(' ').contains(QFileInfo(file).suffix().toLower());
}

/// Between the tiles in the row for elevation.
constexpr auto tileSeparator = " | ";

} // namespace

ImportDialog::ImportDialog(Session& session, const QString& folder, QWidget* window)
    : QDialog(window),
      session_(session),
      form_(new FlagForm),
      fields_(new FieldList),
      fieldMap_(new FieldMap(*fields_)),
      map_(makeHintLabel()),
      facts_(makeTextLabel()),
      message_(makeTextLabel()) {
    setWindowTitle(tr("Import"));
    addRows(folder);
    // The preset that the editor starts with is not the user's work.
    if (session.file().isEmpty() && !session.history().canUndo() && !session.history().isModified() &&
        !session.project().only<Georeference>())
        form_->setValue("into", "new");
    form_->setMinimumWidth(450);
    map_->setFixedSize(previewSize);
    map_->setAlignment(Qt::AlignCenter);
    map_->setAutoFillBackground(true);
    map_->setBackgroundRole(QPalette::Base);
    facts_->setObjectName("facts");
    message_->setObjectName("message");
    message_->setAlignment(Qt::AlignTop);
    // Both scroll, so that a longer text does not move the buttons from under the pointer.
    auto* texts = new QVBoxLayout(new QWidget);
    texts->setContentsMargins({});
    texts->addWidget(facts_);
    texts->addWidget(message_, 1);
    auto* messages = new QScrollArea;
    messages->setWidget(texts->parentWidget());
    messages->setAccessibleName(tr("What Tilth understood"));
    messages->setWidgetResizable(true);
    messages->setFrameShape(QFrame::NoFrame);
    messages->setFixedWidth(previewSize.width());
    messages->setMinimumHeight(12 * fontMetrics().height());
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    import_ = buttons->addButton(tr("Import"), QDialogButtonBox::AcceptRole);
    import_->setObjectName("import");
    buttons->button(QDialogButtonBox::Cancel)->setAutoDefault(false);

    auto* preview = new QVBoxLayout;
    preview->addWidget(map_);
    preview->addWidget(messages, 1);
    preview->addWidget(buttons);
    auto* row = new QHBoxLayout(this);
    row->setSpacing(18);
    row->addWidget(form_, 1);
    row->addLayout(preview);
    preview->setSpacing(8);

    pause_.setSingleShot(true);
    pause_.setInterval(250);
    connect(&pause_, &QTimer::timeout, this, &ImportDialog::runPreview);
    connect(form_, &FlagForm::changed, this, [this](const QString& flag) {
        if (flag.startsWith("--field"))
            listFieldsOfFile();
        invalidate();
    });
    connect(fields_, &QTreeWidget::itemSelectionChanged, this, &ImportDialog::invalidate);
    connect(&previewing_, &BackgroundTask::failed, this,
            [this](const QString& cause) { showMessage(asSentence(cause) + '.'); });
    connect(buttons, &QDialogButtonBox::accepted, this, &ImportDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    invalidate();
}

void ImportDialog::addRows(const QString& folder) {
    const QString anyFile = tr(";;All files (*)");
    const QString crsHelp = tr("A code such as EPSG:32611, or local for plain metres.");
    form_->addChoice("into", tr("Into"),
                     {{tr("This scene, keeping all that it holds"), ""}, {tr("A new scene"), "new"}});
    form_->addHeading(tr("Ground"));
    form_->addFile("--dem", tr("Elevation"),
                   tr("Elevation (*.tif *.tiff *.asc *.hgt *.dt0 *.dt1 *.dt2 *.xyz *.ter *.png *.bmp *.raw "
                      "*.r16 *.r32 *.exr *.hdr *.nc *.img *.flt *.bil *.vrt *.las *.csv *.zip *.gz)") +
                       anyFile,
                   folder);
    form_->addText("--crs", tr("Coordinate system"), crsHelp);
    form_->addChoice(
        "--z-unit", tr("Height unit"),
        {{tr("From the file"), ""}, {tr("Metres"), "m"}, {tr("Feet"), "ft"}, {tr("US survey feet"), "ftUS"}});
    form_->addText("--range", tr("Height range"), tr("The heights of black and white, such as 0:250."));
    form_->addText("--cell", tr("Cell size"),
                   tr("Metres between samples. A grid that has its own is resampled."));
    form_->addText("--size", tr("Samples"), tr("Columns and rows, such as 1025x513."));
    form_->addChoice(
        "--bits", tr("Sample type"),
        {{tr("By the extension"), ""}, {tr("8-bit"), "8"}, {tr("16-bit"), "16"}, {tr("32-bit float"), "32"}});
    form_->addChoice("--byte-order", tr("Byte order"),
                     {{tr("Little-endian (Windows)"), ""}, {tr("Big-endian (Mac)"), "big"}});
    form_->addChoice("--encoding", tr("Colours"),
                     {{tr("From the picture"), ""},
                      {tr("Grey levels"), "grey"},
                      {"Terrain-RGB", "terrain-rgb"},
                      {"Terrarium", "terrarium"}});
    form_->addChoice("--first-row", tr("First row"),
                     {{tr("As usual"), ""}, {tr("North"), "north"}, {tr("South, as from Unity"), "south"}});
    form_->addText("--nodata", tr("Void value"),
                   tr("A value that marks places without data, if the file does not declare it."));
    form_->addSwitch("--fill-voids", tr("Fill voids"));
    form_->addFile("--photo", tr("Photo"),
                   tr("Images (*.tif *.tiff *.png *.jpg *.jpeg *.jp2 *.webp *.bmp)") + anyFile, folder);
    form_->addText("--bands", tr("Red, green, blue"), tr("The numbers of those bands, such as 3,2,1."));
    form_->setAssumed("--bands", tr("from the file"));
    form_->addHeading(tr("Field"));
    form_->addFile("--field", tr("Boundary"),
                   tr("Boundaries (*.geojson *.json *.shp *.gpkg *.kml *.kmz *.gml *.gpx *.csv *.xlsx *.zip "
                      "*.gz *.xml *.XML)") +
                       anyFile,
                   folder);
    form_->addText("--field-crs", tr("Boundary's system"), crsHelp);
    form_->addWide(fieldMap_);
    form_->addWide(fields_);
    form_->setAssumed("--range", tr("lowest:highest"));
    form_->setAssumed("--size", tr("a square"));
    form_->setAssumed("--nodata", tr("from the file"));
    form_->setAssumed("--field-crs", tr("from the file"));
}

bool ImportDialog::startsAfresh() const {
    return form_->arguments().has("into");
}

void ImportDialog::addFiles(const QStringList& files) {
    QStringList tiles;
    for (const QString& file : files)
        if (const FileKind kind = kindOfFile(toPath(file)); kind == FileKind::Elevation)
            tiles << file;
        else if (kind == FileKind::Photo || kind == FileKind::Boundary)
            form_->setValue(kind == FileKind::Photo ? "--photo" : "--field", file);
    if (!tiles.empty())
        form_->setValue("--dem", tiles.join(tileSeparator));
}

void ImportDialog::addTable(const QString& file, FileKind kind, const std::vector<ColumnChoice>& choices) {
    choices_ = choices;
    form_->setValue(kind == FileKind::Elevation ? "--dem" : "--field", file);
}

void ImportDialog::showRelevantRows() {
    const QString dem = form_->value("--dem");
    const bool raw = hasSuffix(dem, "raw r16 r32");
    const bool picture = hasSuffix(dem, "png bmp webp jpg jpeg");
    for (const char* flag : {"--z-unit", "--cell", "--nodata", "--fill-voids"})
        form_->setRowVisible(flag, !dem.isEmpty());
    for (const char* flag : {"--size", "--bits", "--byte-order"})
        form_->setRowVisible(flag, raw);
    form_->setRowVisible("into", !dem.isEmpty() || !form_->value("--field").isEmpty());
    form_->setRowVisible("--crs", !dem.isEmpty() && !raw);
    form_->setRowVisible("--range",
                         raw || picture || hasSuffix(dem, "exr hdr") || asked_.contains("--range"));
    form_->setRowVisible("--bands", asked_.contains("--bands") && !form_->value("--photo").isEmpty());
    form_->setRowVisible("--first-row", raw || picture);
    form_->setRowVisible("--encoding", picture || asked_.contains("--encoding"));
    form_->setRowVisible("--field-crs", !form_->value("--field").isEmpty());
}

void ImportDialog::invalidate() {
    previewing_.cancel();
    ready_.reset();
    import_->setEnabled(false);
    showRelevantRows();
    pause_.start();
}

void ImportDialog::listFieldsOfFile() {
    fields_->setFields({});
    fieldMap_->hide();
    const Arguments arguments = form_->arguments();
    const FieldRequest request{arguments.text("--field").value_or(""),
                               std::nullopt,
                               arguments.text("--field-crs"),
                               {.choices = choices_, .isForSeveral = true}};
    listing_.start({}, [this, request](const Job&, const auto&) {
        return [this, fields = listFields(request)] {
            fields_->setFields(fields ? *fields : std::vector<FieldChoice>{});
            fieldMap_->showAll();
            invalidate();
        };
    });
}

void ImportDialog::showMessage(const QString& text) {
    map_->setText(tr("No preview yet"));
    facts_->clear();
    message_->setText(text);
}

void ImportDialog::runPreview() {
    if (listing_.isRunning())
        return;
    Arguments arguments = form_->arguments();
    if (!arguments.has("--dem") && !arguments.has("--field") && !arguments.has("--photo")) {
        showMessage(tr("Choose an elevation model, a field boundary or a photo, or any of them together."));
        return;
    }
    if (!fields_->isHidden() && fields_->chosenIds().empty()) {
        showMessage(tr("The file holds %1 fields. Choose one or more, on the map or in the list.")
                        .arg(fields_->topLevelItemCount()));
        return;
    }
    if (!fields_->isHidden())
        arguments.set("--feature", fields_->chosenIds());
    std::vector<std::string> tiles;
    for (const QString& tile : form_->value("--dem").split(tileSeparator, Qt::SkipEmptyParts))
        tiles.push_back(toPath(tile));
    if (!tiles.empty())
        arguments.set("--dem", tiles);
    basis_ = session_.history().committed();
    message_->setText(tr("Reading…"));
    previewing_.start({}, [this, arguments, tables = TableOptions{.choices = choices_, .isForSeveral = true},
                           start = startsAfresh() ? emptied(session_.history().committed())
                                                  : session_.history().committed(),
                           pixels = previewSize * devicePixelRatioF()](const Job& job, const auto&) {
        Warnings warnings;
        const auto preview = [&]() -> Result<Preview> {
            TILTH_TRY(const ImportRequest request, importRequestFrom(arguments, tables));
            TILTH_TRY(const Imported imported, importInto(start, request, job, warnings));
            const Query query(imported.project, job);
            TILTH_TRY(const QImage map, mapThumbnail(query, pixels));
            TILTH_TRY(const auto heights, heightStatisticsOf(query));
            return Preview{imported, map, *heights};
        }();
        return [this, preview, warnings] {
            asked_ +=
                toQString(preview ? fmt::format("{}", fmt::join(warnings, " ")) : preview.error().message);
            showRelevantRows();
            preview ? showPreview(*preview, warnings)
                    : showMessage(form_->explain(preview.error().message) + '.');
        };
    });
}

void ImportDialog::showPreview(const Preview& preview, const Warnings& warnings) {
    const Project& project = preview.imported.project;
    const Terrain& terrain = *project.only<Terrain>();
    QPixmap map = QPixmap::fromImage(preview.map);
    map.setDevicePixelRatio(devicePixelRatioF());
    map_->setPixmap(map);

    std::string facts =
        fmt::format("{} × {} samples over {} × {} m\nHeights {:.1f} to {:.1f} m, {}", terrain.columns,
                    terrain.rows, withThousands(std::llround(terrain.shape().width)),
                    withThousands(std::llround(terrain.shape().depth)), preview.heights.range().min,
                    preview.heights.range().max, counted(preview.heights.voids, "void"));
    if (const size_t count = project.all(Field::kind()).size(); count > 1)
        facts += fmt::format("\n{} fields of {:.2f} ha in all", count,
                             hectaresOf(*fieldOf(project), georeferenceOf(project)));
    else if (const auto* field = project.only<Field>())
        facts += fmt::format(
            "\nField of {:.2f} ha, {}, {}", hectaresOf(*field->outline, georeferenceOf(project)),
            counted(std::ssize(field->outline->parts), "part"), counted(field->outline->holes(), "hole"));
    facts_->setText(toQString(facts));

    QStringList notes;
    if (const auto& read = preview.imported.elevation) {
        form_->setAssumed("--crs", read->crs.empty() ? tr("none") : toQString(read->crs));
        form_->setAssumed("--z-unit", tr("Taken as %1").arg(toQString(read->heightUnit)));
        form_->setAssumed("--cell", tr("%1 m").arg(terrain.cell));
        if (read->cropped)
            notes << tr("Only the part around the field is read.");
        if (read->hasCanopy)
            notes << tr("The points that are not of the ground give the canopy.");
        if (read->resampled)
            notes << tr("The grid is resampled to square cells in true metres.");
    }
    for (const std::string& warning : warnings)
        notes << "⚠ " + form_->explain(warning) + '.';
    message_->setText(notes.join('\n'));
    ready_ = project;
    warnings_ = warnings;
    import_->setEnabled(true);
    import_->setDefault(true);
}

void ImportDialog::accept() {
    if (ready_ && startsAfresh() && !session_.file().isEmpty()) {
        if (mayLeaveScene_ && !mayLeaveScene_())
            return;
        session_.reset(session_.history().committed(),
                       {}); // Or the next save would replace the old scene's file.
    }
    if (!ready_ || !session_.edit(tr("Import"),
                                  [this](const Project& now) { return withChangesOf(now, basis_, *ready_); }))
        return;
    for (const std::string& warning : warnings_)
        emit session_.notice(form_->explain(warning), true);
    QDialog::accept();
}

} // namespace tilth
