#pragma once

#include "base/Grid.h"
#include "sensors/Viewshed.h"

#include <gdal_alg.h>
#include <gdal_priv.h>

#include <array>
#include <numeric>

namespace tilth::test {

/// GDAL's viewshed of heights in memory, on a flat earth.
class GdalViewshed {
public:
    GdalViewshed(const Grid<float>& heights, double cell) : cell_(cell) {
        GDALAllRegister();
        dataset_.reset(GetGDALDriverManager()->GetDriverByName("MEM")->Create(
            "", heights.columns(), heights.rows(), 1, GDT_Float32, nullptr));
        std::array<double, 6> transform{0, cell, 0, 0, 0, -cell};
        dataset_->SetGeoTransform(transform.data());
        std::ignore = dataset_->GetRasterBand(1)->RasterIO(
            GF_Write, 0, 0, heights.columns(), heights.rows(), const_cast<float*>(heights.values().data()),
            heights.columns(), heights.rows(), GDT_Float32, 0, 0);
    }

    GDALDatasetUniquePtr from(glm::ivec2 eye, double eyeHeight, double targetHeight) const {
        return GDALDatasetUniquePtr(GDALDataset::FromHandle(GDALViewshedGenerate(
            dataset_->GetRasterBand(1), "MEM", "", nullptr, (eye.x + 0.5) * cell_, -(eye.y + 0.5) * cell_,
            eyeHeight, targetHeight, 1, 0, 0, -1, 0, GVM_Edge, 0, nullptr, nullptr, GVOT_NORMAL, nullptr)));
    }

    /// The share of samples.
    static double agreement(GDALDataset& theirs, const Grid<Sight>& ours) {
        Grid<Sight> read(ours.columns(), ours.rows());
        std::ignore = theirs.GetRasterBand(1)->RasterIO(GF_Read, 0, 0, read.columns(), read.rows(),
                                                        read.values().data(), read.columns(), read.rows(),
                                                        GDT_Byte, 0, 0);
        return std::inner_product(ours.values().begin(), ours.values().end(), read.values().begin(), 0.0,
                                  std::plus(), std::equal_to()) /
               double(read.values().size());
    }

private:
    GDALDatasetUniquePtr dataset_;
    double cell_;
};

} // namespace tilth::test
