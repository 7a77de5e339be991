<?xml version="1.0" encoding="UTF-8"?>
<scene version="2">
    <terrain name="terrain" columns="65" rows="49" cell="12" stretch="1.3333333333333333" min-height="-12000" max-height="12000">
    <perlin name="noise" seed="1" octaves="6" persistence="0.45" lacunarity="2" scale="400" offset-east="0" offset-north="0" height="60" falloff="0" warp="0" blend="add" strength="1" hidden="false" />
    <spline name="range" type="ridge" points="-300,200 0,120 300,220" heights="120 70 140" width="8" bank="33" grade="10" depth="2" colour="#6b655e" surface="" opacity="1" blend="replace" strength="1" hidden="false" />
    <spline name="dale" type="valley" points="-300,-100 300,-200" heights="" width="8" bank="33" grade="10" depth="20" colour="#6b655e" surface="" opacity="1" blend="replace" strength="1" hidden="false" />
    <erosion name="erosion" method="rivers" style="custom" valleys="1" detail="1" deposition="0.5" rounding="0.2" talus="40" thermal="0.5" sea-level="-10" keep-basins="true" seed="1" strata="0.4" bed-thickness="15" dip="2" dip-direction="90" blend="replace" strength="1" hidden="false">
      <hardness name="hardness" amount="4" hidden="false">
        <mask name="veins" type="noise" min="0" max="10" softness="0.2" invert="false" scale="100" seed="1" outline="MULTIPOLYGON EMPTY" hidden="false" />
      </hardness>
      <rain name="rain" amount="2" elsewhere="0.1" hidden="false">
        <mask name="high" type="height" min="0" max="1000" softness="5" invert="false" scale="100" seed="1" outline="MULTIPOLYGON EMPTY" hidden="false" />
      </rain>
    </erosion>
    <layer-group name="cold" blend="replace" strength="1" hidden="false">
      <mask name="upland" type="height" min="5" max="1000" softness="5" invert="false" scale="100" seed="1" outline="MULTIPOLYGON EMPTY" hidden="false" />
      <glacier name="glacier" snow-line="0.5" width="0.1" depth="0.1" ice="0.5" blend="replace" strength="1" hidden="false" />
      <snow name="snow" depth="2" snow-line="0.5" slides="38" drift="0.5" direction="60" blend="replace" strength="1" hidden="false" />
    </layer-group>
    <coast name="coast" level="-10" reach="10" beach="0.2" cliff="0.7" blend="replace" strength="1" hidden="false" />
    <stamp name="pit" shape="mountain" east="200" north="-50" radius="90" height="50" rotation="0" roughness="0.5" seed="1" data="" columns="2" rows="2" blend="subtract" strength="1" hidden="false" />
  </terrain>
  <bands name="bands" blend="0" rock-slope="90" rock-colour="#7d766c">
    <band name="land" colour="#6f9449" upper="1" unit="metres" height="200" />
    <tint name="white" colour="#ffffff" opacity="0.8" hidden="false">
      <mask name="snowed" type="snow" min="0.5" max="100" softness="5" invert="false" scale="100" seed="1" outline="MULTIPOLYGON EMPTY" hidden="false" />
    </tint>
  </bands>
  <ground-material name="turf" source="grass" tile-size="2" rotation="0" shuffle="true" colour="#ffffff" recolour="0" painted-only="false" hidden="false" />
  <ground-material name="beach" source="sand" tile-size="2" rotation="0" shuffle="true" colour="#ffffff" recolour="0" painted-only="false" hidden="false">
    <mask name="wet" type="water" min="0" max="20" softness="5" invert="false" scale="100" seed="1" outline="MULTIPOLYGON EMPTY" hidden="false" />
    <tile name="tile" data="scene.data/a1169c005da023ac.f32" column="0" row="0" grid-west="-384" grid-north="384" cell="12" />
  </ground-material>
  <lake name="lake" east="200" north="-50" level="" hidden="false" />
  <rivers name="rivers" hidden="false" min-area="3" width="8" depth="0.8" />
  <scatter name="wood" model="pine" pattern="random" density="40" spacing="3" row-spacing="6" direction="0" size="1" variation="0.3" lean="0" colour="#ffffff" seed="1" clumping="0.5" clump-size="40" on="turf" dry="true" clearance="0" range="0" painted-only="false" hidden="false">
    <species name="species" model="birch" weight="1" size="1" colour="#ffffff" hidden="false" />
  </scatter>
</scene>
