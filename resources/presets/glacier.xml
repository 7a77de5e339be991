<?xml version="1.0" encoding="UTF-8"?>
<scene version="2">
  <terrain name="terrain" columns="1025" rows="1025" cell="4">
    <ridged name="noise" seed="11" octaves="5" scale="1900" height="1100" warp="0.2"/>
    <spline name="trough" type="valley" points="-300,2300 250,1000 -250,-100 250,-1100 0,-2300" heights="250 120 0 -120 -240" width="60" bank="36"/>
    <erosion name="erosion" method="rivers" valleys="1.6" talus="46" rounding="0" deposition="0.2"/>
    <glacier name="glacier" snow-line="0.4" width="0.12" depth="0.07" ice="0.95"/>
    <cellular name="crevasses" scale="30" height="2.5" octaves="1">
      <mask name="on-ice" type="ice" min="12" max="10000" softness="10"/>
      <mask name="level" type="slope" min="7" max="30" softness="4"/>
    </cellular>
    <snow name="snowfall" depth="3" snow-line="0.4"/>
  </terrain>
  <bands name="bands" blend="0.8" rock-slope="40" rock-colour="#4f4f55">
    <band name="ice" colour="#6d6a66" upper="0.45"/>
    <band name="snow" colour="#b9bcc2" upper="1"/>
    <tint name="tongues" colour="#c4ddec" opacity="1">
      <mask name="iced" type="ice" min="3" max="10000" softness="2.9"/>
    </tint>
    <tint name="snowfields" colour="#f1f4f8" opacity="1">
      <mask name="snowed" type="snow" min="1" max="10000" softness="0.8"/>
    </tint>
  </bands>
  <sun name="sun"/>
</scene>
