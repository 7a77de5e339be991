<?xml version="1.0" encoding="UTF-8"?>
<scene version="2">
  <terrain name="terrain" columns="1025" rows="1025" cell="5">
    <ridged name="noise" seed="4" octaves="5" scale="2200" height="650" warp="0.25"/>
    <billow name="troughs" seed="3" octaves="2" persistence="0.3" scale="3600" height="1300" warp="0.25"/>
    <erosion name="erosion" method="rivers" style="alpine" valleys="2.2" talus="41" rounding="0.1" deposition="0.4" thermal="0.8"/>
  </terrain>
  <bands name="bands" blend="0.7" rock-slope="47" rock-colour="#77716a">
    <band name="valley" colour="#5f8a45" upper="0.14"/>
    <band name="forest" colour="#3b6336" upper="0.36"/>
    <band name="alp" colour="#87875a" upper="0.5"/>
    <band name="rock" colour="#857e74" upper="0.6"/>
    <band name="snow" colour="#f1f3f6" upper="1"/>
    <tint name="gravel" colour="#a9a496" opacity="0.6">
      <mask name="channels" type="flow" min="5" max="20" softness="0.5"/>
    </tint>
  </bands>
  <sun name="sun"/>
</scene>
