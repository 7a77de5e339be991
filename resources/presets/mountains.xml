<?xml version="1.0" encoding="UTF-8"?>
<scene version="2">
  <terrain name="terrain" columns="1025" rows="1025" cell="5">
    <ridged name="noise" seed="4" octaves="5" scale="2200" height="650" warp="0.25"/>
    <billow name="troughs" seed="3" octaves="2" persistence="0.3" scale="3600" height="1300" warp="0.25"/>
    <erosion name="erosion" method="rivers" style="alpine" valleys="2.2" talus="41" rounding="0.1" deposition="0.4" thermal="0.8"/>
    <stamp name="tarn-basin" shape="mountain" east="640" north="-40" radius="330" height="60" roughness="0.2" blend="subtract"/>
  </terrain>
  <bands name="bands" blend="0.7" rock-slope="90" rock-colour="#77716a">
    <band name="valley" colour="#62843c" upper="0.14"/>
    <band name="forest" colour="#4d6c33" upper="0.36"/>
    <band name="alp" colour="#7d8448" upper="0.5"/>
    <band name="rock" colour="#8a8660" upper="0.6"/>
    <band name="snow" colour="#8d8878" upper="1"/>
    <tint name="gravel" colour="#a9a496" opacity="0.3">
      <mask name="channels" type="flow" min="5" max="20" softness="0.5"/>
    </tint>
  </bands>
  <ground-material name="turf" source="grass" recolour="0.75"/>
  <ground-material name="litter" source="forest-floor" recolour="0.45">
    <mask name="litter-height" type="height" min="-1000" max="220" softness="90"/>
    <mask name="litter-slope" type="slope" min="17" max="90" softness="6"/>
    <mask name="litter-noise" type="noise" min="-0.2" max="10" softness="0.2" scale="420"/>
  </ground-material>
  <ground-material name="scree-slopes" source="gravel" tile-size="3">
    <mask name="scree-slopes-height" type="height" min="440" max="10000" softness="120"/>
  </ground-material>
  <ground-material name="shingle" source="gravel">
    <mask name="shingle-water" type="water" min="0" max="1" softness="7"/>
  </ground-material>
  <ground-material name="crags" source="rock" tile-size="9">
    <mask name="crags-slope" type="slope" min="44" max="90" softness="6"/>
  </ground-material>
  <ground-material name="snowfields" source="snow" tile-size="4">
    <mask name="snowfields-height" type="height" min="500" max="10000" softness="90"/>
    <mask name="snowfields-slope" type="slope" min="0" max="39" softness="6"/>
  </ground-material>
  <lake name="tarn" east="640" north="-40"/>
  <rivers name="rivers" min-area="45" width="9" depth="0.9"/>
  <scatter name="forest-trees" model="spruce" dry="true" density="170" spacing="4" size="1.7">
    <mask name="forest-trees-height" type="height" min="-1000" max="220" softness="100"/>
    <mask name="forest-trees-slope" type="slope" min="14" max="42" softness="7"/>
    <mask name="forest-trees-water" type="water" min="25" max="100000" softness="10"/>
    <mask name="forest-trees-noise" type="noise" min="-0.2" max="10" softness="0.3" scale="420"/>
    <species name="forest-trees-pine" model="pine" weight="0.12" size="1.1"/>
  </scatter>
  <scatter name="birch-groves" model="birch" dry="true" density="40" spacing="4" size="1.3" clumping="0.9" clump-size="50" clearance="3">
    <mask name="birch-groves-water" type="water" min="8" max="45" softness="30"/>
    <mask name="birch-groves-height" type="height" min="-1000" max="450" softness="50"/>
  </scatter>
  <scatter name="loose-stones" model="rock" dry="true" density="14" size="1" variation="0.7" lean="1" clumping="0.9" clump-size="35" on="turf,shingle,scree-slopes"/>
  <scatter name="tufts" model="grass" dry="true" density="70000" spacing="0.1" lean="0.6" size="1.1" clumping="0.55" clump-size="3" on="turf" range="50"/>
  <sun name="sun" hour="15.6" haze="0.25"/>
  <camera name="aerial" position="1500,520.0,700" rotation="-7,70,0" field-of-view="48"/>
  <camera name="ground" position="880,95.4,130" rotation="4,70,0" field-of-view="55"/>
</scene>
