<?xml version="1.0" encoding="UTF-8"?>
<scene version="2">
  <terrain name="terrain" columns="1025" rows="1025" cell="1">
    <perlin name="noise" seed="7" octaves="6" persistence="0.47" scale="270" height="130" falloff="1" warp="0.1"/>
    <erosion name="erosion" method="rivers" valleys="0.6" talus="36" rounding="0.3" sea-level="0"/>
    <coast name="coast" reach="4"/>
  </terrain>
  <bands name="bands" blend="0.8" rock-slope="42">
    <band name="sand" colour="#e2d3a2" upper="0.1"/>
    <band name="meadow" colour="#7fa34a" upper="0.45"/>
    <band name="forest" colour="#4f7a3c" upper="0.8"/>
    <band name="heath" colour="#8a8a62" upper="1"/>
    <tint name="beach" colour="#e2d3a2" opacity="1">
      <mask name="shore" type="height" min="-1000" max="1.5" softness="1.5"/>
    </tint>
  </bands>
  <scatter name="trees" model="pine" density="110" spacing="4" size="0.9">
    <mask name="inland" type="height" min="7" max="65" softness="4"/>
    <mask name="gentle" type="slope" min="0" max="28" softness="5"/>
    <mask name="patches" type="noise" min="0.1" max="10" softness="0.3" scale="160"/>
  </scatter>
  <water name="water" level="0" clarity="12"/>
  <sun name="sun"/>
</scene>
