<?xml version="1.0" encoding="UTF-8"?>
<scene version="2">
  <terrain name="terrain" columns="1025" rows="1025" cell="1">
    <perlin name="noise" seed="3" octaves="2" scale="600" height="14"/>
    <stamp name="butte" shape="mesa" east="-230" north="250" radius="220" height="95"/>
    <erosion name="erosion" method="rivers" valleys="0.06" talus="65" strata="0.8" bed-thickness="30" deposition="0.3">
      <mask name="rock" type="height" min="12" max="10000" softness="8"/>
    </erosion>
    <layer-group name="sand">
      <mask name="plain" type="height" min="-1000" max="8" softness="22"/>
      <dunes name="dunes" octaves="2" persistence="0.3" scale="140" height="24" warp="0.12" direction="70"/>
      <dunes name="ripples" seed="2" octaves="1" scale="40" height="1.2" warp="0.15" direction="40"/>
    </layer-group>
  </terrain>
  <bands name="bands" blend="1">
    <band name="trough" colour="#cf9f5f" upper="0.4"/>
    <band name="crest" colour="#e6b872" upper="1"/>
  </bands>
  <scatter name="cacti" model="cactus" density="3" spacing="8" size="1.5">
    <mask name="hollows" type="curvature" min="-100" max="-3" softness="1" scale="300"/>
  </scatter>
  <sun name="sun" hour="16.6"/>
</scene>
