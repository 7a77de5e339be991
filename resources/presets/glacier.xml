<?xml version="1.0" encoding="UTF-8"?>
<scene version="1">
  <terrain name="terrain" columns="1025" rows="1025" cell="4">
    <ridged name="noise" seed="11" octaves="7" scale="1900" height="1000" warp="0.1"/>
    <erosion name="erosion" talus="55" deposition="0.2"/>
    <spline name="trough" type="river" points="-300,2300 250,1000 -250,-100 250,-1100 0,-2300" width="750" bank="42" grade="3" depth="140" colour="#bfe0f2" opacity="0.9"/>
    <cellular name="crevasses" scale="70" height="14" octaves="1">
      <mask name="level" type="slope" min="0" max="16" softness="6"/>
    </cellular>
  </terrain>
  <bands name="bands" blend="0.8" rock-slope="44" rock-colour="#4f4f55">
    <band name="ice" colour="#cfe4f0" upper="0.3"/>
    <band name="snow" colour="#f1f4f8" upper="1"/>
  </bands>
  <sun name="sun"/>
</scene>
