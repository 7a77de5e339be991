<?xml version="1.0" encoding="UTF-8"?>
<scene version="2">
  <terrain name="terrain" columns="1025" rows="1025" cell="1">
    <perlin name="noise" seed="7" octaves="6" persistence="0.47" scale="270" height="130" falloff="1" warp="0.1"/>
    <erosion name="erosion" method="rivers" valleys="0.6" talus="36" rounding="0.3" sea-level="0"/>
    <coast name="coast" reach="4"/>
  </terrain>
  <bands name="bands" blend="0.8" rock-slope="42">
    <band name="sand" colour="#e2d3a2" upper="0.1"/>
    <band name="meadow" colour="#6a8a3c" upper="0.45"/>
    <band name="forest" colour="#587a36" upper="0.8"/>
    <band name="heath" colour="#7f8850" upper="1"/>
    <tint name="beach" colour="#e2d3a2" opacity="1">
      <mask name="shore" type="height" min="-1000" max="1.5" softness="1.5"/>
    </tint>
  </bands>
  <water name="water" level="0" clarity="12"/>
  <ground-material name="sward" source="grass" recolour="0.6"/>
  <ground-material name="litter" source="forest-floor" recolour="0.25">
    <mask name="litter-noise" type="noise" min="0.15" max="10" softness="0.25" scale="160"/>
    <mask name="litter-height" type="height" min="8" max="65" softness="4"/>
  </ground-material>
  <ground-material name="shore-sand" source="sand">
    <mask name="shore-sand-height" type="height" min="-1000" max="1.2" softness="1.2"/>
  </ground-material>
  <ground-material name="shingle" source="gravel">
    <mask name="shingle-water" type="water" min="0" max="0.5" softness="2"/>
    <mask name="shingle-height" type="height" min="1.5" max="1000" softness="1"/>
  </ground-material>
  <ground-material name="crags" source="rock" tile-size="5" colour="#f5ebdc">
    <mask name="crags-slope" type="slope" min="41" max="90" softness="7"/>
    <mask name="crags-height" type="height" min="-0.5" max="1000" softness="1"/>
  </ground-material>
  <rivers name="rivers" min-area="1.5" width="14" depth="1"/>
  <scatter name="trees" model="pine" dry="true" density="260" spacing="3.5" size="1.1">
    <mask name="inland" type="height" min="7" max="65" softness="4"/>
    <mask name="gentle" type="slope" min="0" max="36" softness="5"/>
    <mask name="patches" type="noise" min="0.12" max="10" softness="0.2" scale="160"/>
    <species name="trees-oak" model="oak" weight="0.8"/>
    <species name="trees-birch" model="birch" weight="0.3"/>
  </scatter>
  <scatter name="palm-groves" model="palm" dry="true" density="130" spacing="3" clumping="0.9" clump-size="30">
    <mask name="palm-groves-height" type="height" min="1" max="6" softness="1.5"/>
    <mask name="palm-groves-slope" type="slope" min="0" max="22" softness="5"/>
  </scatter>
  <scatter name="thickets" model="bush" dry="true" density="130" spacing="1.5" size="1.3" variation="0.45" clumping="0.95" clump-size="22" on="sward,litter" clearance="1.5"/>
  <scatter name="loose-stones" model="rock" dry="true" density="110" spacing="1.5" size="0.7" variation="0.6" lean="1" clumping="0.8" clump-size="15" on="crags,shingle"/>
  <scatter name="tufts" model="grass" dry="true" density="70000" spacing="0.1" lean="0.6" size="1.1" clumping="0.55" clump-size="3" on="sward" range="50"/>
  <sun name="sun" hour="15.8"/>
  <camera name="aerial" position="-120,290.0,760" rotation="-20,-9,0" field-of-view="38"/>
  <camera name="ground" position="270,2.1,138" rotation="4,10,0" field-of-view="55"/>
</scene>
