<?xml version="1.0" encoding="UTF-8"?>
<scene version="2">
  <terrain name="terrain" columns="1025" rows="1025" cell="2">
    <billow name="noise" seed="5" octaves="4" persistence="0.28" scale="1150" height="680" warp="0.3"/>
    <perlin name="swell" seed="1" octaves="2" scale="2600" height="200"/>
    <erosion name="erosion" method="rivers" valleys="0.68" deposition="0.1" detail="0.8" talus="56" strata="0.6" bed-thickness="60" dip="1"/>
    <clamp name="plateau" min="-1000" max="215" softness="6" strength="0.92"/>
    <terrace name="strata" step="9" sharpness="0.5" strength="0.15"/>
  </terrain>
  <bands name="bands" blend="0.3">
    <band name="floor" colour="#a08058" upper="0.08"/>
    <band name="shale" colour="#96573c" upper="0.26"/>
    <band name="redwall" colour="#b8683f" upper="0.45"/>
    <band name="sandstone" colour="#d6a674" upper="0.58"/>
    <band name="mudstone" colour="#a95a3a" upper="0.8"/>
    <band name="rim" colour="#c99a68" upper="1"/>
  </bands>
  <ground-material name="dust" source="soil" recolour="0.9"/>
  <ground-material name="scrubland" source="dry-grass" recolour="0.4">
    <mask name="scrubland-slope" type="slope" min="0" max="12" softness="8"/>
    <mask name="scrubland-noise" type="noise" min="0" max="10" softness="0.3" scale="45"/>
  </ground-material>
  <ground-material name="talus" source="gravel" recolour="0.9" tile-size="3">
    <mask name="talus-slope" type="slope" min="24" max="90" softness="8"/>
  </ground-material>
  <ground-material name="bars" source="sand" recolour="0.4">
    <mask name="bars-water" type="water" min="0" max="2" softness="5"/>
  </ground-material>
  <ground-material name="sandstone-walls" source="rock" recolour="0.92" tile-size="9">
    <mask name="sandstone-walls-slope" type="slope" min="38" max="90" softness="7"/>
  </ground-material>
  <rivers name="rivers" min-area="30" width="11" depth="0.9"/>
  <scatter name="junipers" model="pine" dry="true" density="16" spacing="5" size="0.5" variation="0.4" clumping="0.9" clump-size="90">
    <mask name="junipers-slope" type="slope" min="0" max="24" softness="6"/>
  </scatter>
  <scatter name="cottonwoods" model="oak" dry="true" density="70" spacing="5" size="0.9" clumping="0.9">
    <mask name="cottonwoods-water" type="water" min="3" max="12" softness="8"/>
    <mask name="cottonwoods-slope" type="slope" min="0" max="20" softness="5"/>
  </scatter>
  <scatter name="sage" model="bush" dry="true" density="130" spacing="1.5" size="0.8" variation="0.45" colour="#f5e1d7" clumping="0.7" clump-size="18">
    <mask name="sage-slope" type="slope" min="0" max="30" softness="6"/>
  </scatter>
  <scatter name="loose-stones" model="rock" dry="true" density="90" spacing="2" size="0.7" variation="0.7" lean="1" colour="#ffdcc3" clumping="0.8" clump-size="20" on="talus,dust"/>
  <scatter name="tufts" model="grass" dry="true" density="30000" spacing="0.1" lean="0.6" size="1.1" clumping="0.55" clump-size="3" on="scrubland" range="50" colour="#ffd2be"/>
  <sun name="sun" hour="15.2" haze="0.15"/>
  <camera name="aerial" position="620,330.0,-930" rotation="-21,145,0" field-of-view="50"/>
  <camera name="ground" position="292,-5.5,-708" rotation="5,-20,0" field-of-view="58"/>
</scene>
