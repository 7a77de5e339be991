<?xml version="1.0" encoding="UTF-8"?>
<scene version="1">
  <terrain name="terrain" columns="1025" rows="1025" cell="2">
    <billow name="noise" seed="5" octaves="4" persistence="0.22" scale="1500" height="640" warp="0.2"/>
    <clamp name="plateau" min="50" max="260" softness="12"/>
    <erosion name="erosion" valleys="0.5" detail="0.6" talus="65" thermal="0.2"/>
    <terrace name="strata" step="38" sharpness="0.55" strength="0.8"/>
  </terrain>
  <bands name="bands" blend="0.3">
    <band name="floor" colour="#8f8a58" upper="0.08"/>
    <band name="shale" colour="#96573c" upper="0.26"/>
    <band name="redwall" colour="#b8683f" upper="0.45"/>
    <band name="sandstone" colour="#d6a674" upper="0.58"/>
    <band name="mudstone" colour="#a95a3a" upper="0.8"/>
    <band name="rim" colour="#c99a68" upper="1"/>
  </bands>
  <sun name="sun"/>
</scene>
