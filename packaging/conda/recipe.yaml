# Builds Tilth against conda-forge's current libraries, and runs its tests unless TILTH_TESTS is OFF:
#     rattler-build build --recipe packaging/conda --channel conda-forge --output-dir FOLDER
# It needs a Debian machine on which ./test.sh has run; build.sh says why.
package:
  name: tilth
  version: 0.1.0

source:
  path: ../..

build:
  script:
    file: build.sh
    env:
      TILTH_TESTS: ${{ env.get("TILTH_TESTS", default="ON") }}

requirements:
  build: [gcc_linux-64, gxx_linux-64, cmake, ninja, pkg-config]
  host:
    - assimp
    - bullet-cpp
    - cairo
    - cgal-cpp
    - clhpp
    - cli11
    - draco
    - eigen
    - epoxy
    - expat
    - fmt
    - geos
    - glib
    - glm
    - icu
    - isa-l
    - libboost-headers
    - libegl-devel
    - libgdal-core
    - libgdal-netcdf
    - libgdal-jp2openjpeg
    - libgdal-xls
    - libgl-devel
    - libhwy
    - liblbfgs
    - libtiff
    - libwebp-base
    - meshoptimizer
    - muparser
    - nlohmann_json
    - ocl-icd
    - openexr
    - pango
    - proj
    - pugixml
    - python
    - qt6-charts
    - qt6-main
    - sqlite >=3.37 # An older one would replace the library that GDAL needs.
    - tbb-devel
    - xorg-xorgproto
    - xxhash
    - zlib
    # For the tests.
    - benchmark
    - distributed
    - geopandas
    - gmock
    - gtest
    - pytest
    - rapidcheck
  run: [libgdal-jp2openjpeg, libgdal-netcdf, libgdal-xls, numpy, python, sqlite >=3.37]
  ignore_run_exports:
    from_package: [benchmark, gmock, gtest, rapidcheck]

tests:
  - script:
      - tilth new island.xml --preset island --size 65
      - python -c "import tilth; assert tilth.open('island.xml').heights().shape == (65, 65)"

about:
  license: GPL-3.0-or-later
  license_file: LICENSE
  summary: An editor for terrains and scenes that also plans sensor networks
