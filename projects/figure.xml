<scene version="1">
  <entity name="floor" shape="box" size="6,0.1,3" position="0,-0.05,0" colour="#9db47a"/>
  <entity name="standing" model="figure" position="-1.8,0,0" rotation="0,180,0" clip="0" state="loop"/>
  <entity name="walking" model="figure" rotation="0,140,0" clip="1" state="loop"/>
  <entity name="greeting" model="figure" position="1.8,0,0" rotation="0,180,0" clip="1" state="loop" next-clip="2" next-at="2" fade="0.6"/>
</scene>
