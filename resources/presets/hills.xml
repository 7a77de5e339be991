<?xml version="1.0" encoding="UTF-8"?>
<scene version="2">
  <terrain name="terrain" columns="1025" rows="1025" cell="2">
    <perlin name="noise" seed="1" octaves="4" scale="900" height="55" warp="0.2"/>
    <billow name="dales" seed="8" octaves="2" persistence="0.3" scale="1600" height="170" warp="0.3"/>
    <erosion name="streams" method="rivers" style="rolling" valleys="1.6" talus="22" rounding="0.6" detail="0.3" deposition="0.25" thermal="0.3"/>
  </terrain>
  <bands name="bands" blend="1" rock-slope="42">
    <band name="valley" colour="#4f7d43" upper="0.3"/>
    <band name="meadow" colour="#7fa34e" upper="0.5"/>
    <band name="heath" colour="#aeb068" upper="0.68"/>
    <band name="slope" colour="#b29a6e" upper="0.85"/>
    <band name="summit" colour="#d8cfbd" upper="1"/>
  </bands>
</scene>
