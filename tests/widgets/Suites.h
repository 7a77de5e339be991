#pragma once

#include "widgets/EditorTest.h"

// Each class is defined in the source file of its name.
namespace tilth::test {

class TerrainEditingTest : public EditorTest {
    Q_OBJECT
private slots:
    void landFollowsASliderAndTheDragIsOneStep();
    void escapeTakesBackADrag();
    void undoWorksFromAFieldAndTheFocusAvoidsSearch();
    void aMasksSlidersSpanTheGround();
    void layersAreListedAsTheyLieAndCanBeCompared();
    void samplesChangeAloneAndARidgeGoesUnderErosion();
    void aMaterialIsPickedAndPaintedAndALakeIsClicked();
    void theLastOfManyChangesWins();
    void aBadValueIsExplainedAndChangesNothing();
    void bandsAreRecolouredMovedAddedAndRemoved();
    void aStrokeAMaskAndARoadAreEachOneStep();
};

class SceneEditingTest : public EditorTest {
    Q_OBJECT
private slots:
    void nodesArePickedDraggedAndBoxSelected();
    void aDuplicateStandsBesideItsOriginal();
    void theOutlinerReparentsSearchesAndPastes();
    void theConsoleCompletesRunsAndUndoes();
    void aWalkMovesThePictureAndNotTheScene();
    void whatIsAddedIsSeenAndStandsWhereItBelongs();
    void keysAreSetByEditingAndDraggedOnTheTimeline();
    void clipsAndUniformsGetTheirOwnRows();
};

class PhysicsTest : public EditorTest {
    Q_OBJECT
private slots:
    void resetRestoresAndKeepingIsOneEdit();
    void aLawIsSwitchedAndABodyThrownWhileItRuns();
    void aRunIsScrubbedEditedAndExported();
    void aVehicleIsDrivenWithTheKeys();
    void studiesRunAndShowTheirMaps();
};

class MonkeyTest : public EditorTest {
    Q_OBJECT
private slots:
    void whateverItDoesCanBeUndone();
};

class AccessTest : public EditorTest {
    Q_OBJECT

private slots:
    void everyControlHasANameAndFitsALaptop();
    void labelsHelpAndHintsAreTranslated();
};

class ViewportTest : public EditorTest {
    Q_OBJECT
private slots:
    void opensOnALitIsland();
    void orbitsPansAndFramesAgain();
    void zoomsToThePointer();
    void aSavedPictureWaitsForFullDetail();
    void survivesANewContext();
    void aClickPicksWhatIsDrawnThere();
    void measuresALineAndShowsOverlays();
};

class SceneFilesTest : public EditorTest {
    Q_OBJECT
private slots:
    void editsSurviveSavingAndReopening();
    void aSaveThatWaitsCanBeCancelled();
    void aModelThatChangesOnDiskIsShownAnew();
    void asksBeforeDroppingWork();
    void aFailedSaveOrOpenLosesNothing();
    void aCommaLocaleChangesNoByte();
    void aChangeOnDiskIsNoticed();
    void aSaveWaitsForWhoeverIsChangingTheFile();
    void thePaletteFindsAnExample();
};

class ImportExportTest : public EditorTest {
    Q_OBJECT
private slots:
    void asksWhatItCannotKnowAndImportsAsOneStep();
    void anImportIntoANewSceneLeavesTheOldFile();
    void aDroppedTableIsShownAndCorrected();
    void sendsALevelAndKeepsItUpToDate();
    void showsAnEnginesNumbersAndExports();
    void aBoundaryIsDrawnAndItsCornersDragged();
};

class SensorPlanningTest : public EditorTest {
    Q_OBJECT
private slots:
    void planningIsWatchedDrawnAndUndone();
    void cancellingLeavesNoTrace();
    void anEditCancelsNoPlan();
    void sensorsAreAddedDraggedLockedRenamedAndDeleted();
    void theCurveIsDrawnAndDroppedWhenOutdated();
    void aGatewayASeasonAndAPlanFollow();
    void aFarmGoesFromParcelsToThePdf();
    void readingsAreCheckedThinnedAndForecast();
    void droppedRowsAndIdleKeysAreShown();
};

} // namespace tilth::test
