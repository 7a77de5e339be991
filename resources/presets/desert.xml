<?xml version="1.0" encoding="UTF-8"?>
<scene version="2">
  <terrain name="terrain" columns="1025" rows="1025" cell="1">
    <perlin name="noise" seed="3" octaves="2" scale="600" height="14"/>
    <stamp name="butte" shape="mesa" east="-230" north="250" radius="220" height="95"/>
    <erosion name="weathering" method="rivers" valleys="0.06" talus="65" strata="0.8" bed-thickness="30" deposition="0.3">
      <mask name="weathering-height" type="height" min="12" max="10000" softness="8"/>
    </erosion>
    <layer-group name="dune-field">
      <mask name="dune-field-height" type="height" min="-1000" max="8" softness="22"/>
      <dunes name="dunes" octaves="2" persistence="0.3" scale="140" height="24" warp="0.12" direction="70"/>
      <dunes name="ripples" seed="2" octaves="1" scale="40" height="1.2" warp="0.15" direction="40"/>
    </layer-group>
  </terrain>
  <bands name="bands" blend="1">
    <band name="trough" colour="#cf9f5f" upper="0.4"/>
    <band name="crest" colour="#e6b872" upper="1"/>
  </bands>
  <ground-material name="drift" source="sand" recolour="0.9" tile-size="2.5" rotation="160"/>
  <ground-material name="pavement" source="gravel" recolour="0.75" colour="#e6dcd7">
    <mask name="pavement-curvature" type="curvature" min="-100" max="-4" softness="2" scale="300"/>
    <mask name="pavement-slope" type="slope" min="0" max="7" softness="4"/>
  </ground-material>
  <ground-material name="sandstone" source="rock" recolour="0.95" tile-size="8" colour="#d7aa9b">
    <mask name="sandstone-polygon" type="polygon" softness="25" outline="POLYGON ((-380 250, -336 144, -230 100, -124 144, -80 250, -124 356, -230 400, -336 356, -380 250))"/>
    <mask name="sandstone-height" type="height" min="16" max="1000" softness="8"/>
  </ground-material>
  <scatter name="cacti" model="cactus" dry="true" density="14" spacing="8" size="1.5">
    <mask name="hollows" type="curvature" min="-100" max="-3" softness="1" scale="300"/>
    <mask name="cacti-slope" type="slope" min="0" max="14" softness="4"/>
  </scatter>
  <scatter name="scrub" model="bush" dry="true" density="130" spacing="2" size="0.7" variation="0.45" colour="#ffdcb9" clumping="0.7" clump-size="15" on="pavement"/>
  <scatter name="loose-stones" model="rock" dry="true" density="110" spacing="1.5" size="0.45" variation="0.7" lean="1" colour="#ffc89b" clumping="0.8" clump-size="12" on="pavement,sandstone"/>
  <sun name="sun" hour="16.9"/>
  <camera name="aerial" position="330,130.0,330" rotation="-13,38,0" field-of-view="45"/>
  <camera name="ground" position="-150,5.6,40" rotation="5,15,0" field-of-view="52"/>
</scene>
