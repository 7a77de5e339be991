<scene version="1">
  <terrain columns="129" rows="129" cell="0.25"><perlin name="noise" scale="14" height="0.25" octaves="4"/></terrain>
  <bands><band name="grass" colour="#5d7c3f" upper="1"/></bands>
  <sun hour="18.3"/>
  <wind velocity="0.7,0,0"/>
  <entity name="campfire" model="campfire">
    <emitter name="flames" preset="fire" position="0,0.15,0"/>
    <emitter name="smoke" preset="smoke" position="0,0.8,0"/>
    <light name="glow" position="0,0.8,0" colour="#ffa04d" intensity="2" range="9" flicker="0.3"/>
  </entity>
  <entity name="camper" model="figure" position="-1.8,0,-1" rotation="0,-120,0" clip="0" state="loop"/>
  <entity name="pine" model="pine" position="4,-0.2,-7"/>
  <entity name="pine-2" model="pine" position="-5,-0.2,-9" scale="1.2"/>
  <entity name="rock" model="rock" position="2.6,0,-1.5"/>
  <camera name="fireside" position="1,1.9,6.5" rotation="-7,9,0"/>
</scene>
