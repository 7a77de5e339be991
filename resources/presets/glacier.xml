<?xml version="1.0" encoding="UTF-8"?>
<scene version="2">
  <terrain name="terrain" columns="1025" rows="1025" cell="4">
    <ridged name="noise" seed="11" octaves="5" scale="1900" height="1100" warp="0.2"/>
    <spline name="trough" type="valley" points="-300,2300 250,1000 -250,-100 250,-1100 0,-2300" heights="250 120 0 -120 -240" width="60" bank="36"/>
    <erosion name="erosion" method="rivers" valleys="1.6" talus="46" rounding="0" deposition="0.2"/>
    <glacier name="glacier" snow-line="0.4" width="0.12" depth="0.07" ice="0.95"/>
    <cellular name="crevasses" scale="30" height="2.5" octaves="1">
      <mask name="crevasses-ice" type="ice" min="12" max="10000" softness="10"/>
      <mask name="level" type="slope" min="7" max="30" softness="4"/>
    </cellular>
    <snow name="snowfall" depth="3" snow-line="0.4"/>
  </terrain>
  <bands name="bands" blend="0.8" rock-slope="40" rock-colour="#4f4f55">
    <band name="ice" colour="#6d6a66" upper="0.45"/>
    <band name="snow" colour="#b9bcc2" upper="1"/>
    <tint name="tongues" colour="#c4ddec" opacity="1">
      <mask name="tongues-ice" type="ice" min="3" max="10000" softness="2.9"/>
    </tint>
    <tint name="snowfields" colour="#f1f4f8" opacity="1">
      <mask name="snowfields-snow" type="snow" min="1" max="10000" softness="0.8"/>
    </tint>
  </bands>
  <ground-material name="moraine" source="gravel" tile-size="3" colour="#d2d2d7"/>
  <ground-material name="rock-walls" source="rock" tile-size="10" colour="#d7d7dc">
    <mask name="rock-walls-slope" type="slope" min="30" max="90" softness="8"/>
  </ground-material>
  <ground-material name="glacier-ice" source="ice" tile-size="9" recolour="0.35">
    <mask name="glacier-ice-ice" type="ice" min="4" max="10000" softness="3.9"/>
  </ground-material>
  <ground-material name="firn" source="snow" tile-size="4">
    <mask name="firn-snow" type="snow" min="1" max="10000" softness="0.8"/>
  </ground-material>
  <scatter name="erratics" model="rock" dry="true" density="45" size="1.1" variation="0.75" lean="1" clumping="0.9" clump-size="30" on="moraine"/>
  <sun name="sun" hour="14.8" month="7"/>
  <camera name="aerial" position="250,520.0,1900" rotation="-15,5,0" field-of-view="50"/>
  <camera name="ground" position="-72,-191.8,900" rotation="5,-5,0" field-of-view="55"/>
</scene>
