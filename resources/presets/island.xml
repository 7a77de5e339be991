<?xml version="1.0" encoding="UTF-8"?>
<scene version="1">
  <terrain name="terrain" columns="1025" rows="1025" cell="1">
    <perlin name="noise" seed="7" octaves="8" persistence="0.47" scale="270" height="110" falloff="1"/>
  </terrain>
  <bands name="bands" blend="0.8" rock-slope="40">
    <band name="sand" colour="#e2d3a2" upper="0.25"/>
    <band name="meadow" colour="#7fa34a" upper="0.38"/>
    <band name="forest" colour="#47723a" upper="0.64"/>
    <band name="rock" colour="#8a8174" upper="0.87"/>
    <band name="snow" colour="#f1f3f4" upper="1"/>
  </bands>
  <water name="water" level="0" clarity="12"/>
  <sun name="sun"/>
</scene>
