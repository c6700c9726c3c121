<?xml version="1.0" encoding="UTF-8"?>
<compendium version="5">
  <spell><name>Mud Bolt</name></spell>
  <monster>
    <name>Mire Gnasher</name>
    <size>M</size>
    <type>monstrosity</type>
    <ac>14 (natural armor)</ac>
    <hp>39 (6d8+12)</hp>
    <speed>walk 30 ft., swim 30 ft.</speed>
    <str>16</str><dex>12</dex><con>14</con><int>5</int><wis>10</wis><cha>7</cha>
    <save>Con +4</save>
    <passive>10</passive>
    <senses>darkvision 60 ft.</senses>
    <cr>2</cr>
    <resist>cold; bludgeoning, piercing, slashing from nonmagical attacks that aren't silvered</resist>
    <immune>acid</immune>
    <vulnerable>fire</vulnerable>
    <conditionImmune>poisoned, prone</conditionImmune>
    <trait>
      <name>Source</name>
      <text>Page 12</text>
    </trait>
    <trait>
      <name>Pack Tactics</name>
      <text>The gnasher has advantage on an attack when a packmate stands next to its target.</text>
    </trait>
    <trait>
      <name>Reed Breather</name>
      <text>The gnasher can lie under still water for a day, breathing through a reed.</text>
    </trait>
    <action>
      <name>Multiattack</name>
      <text>The gnasher makes three attacks: one with its bite and two with its claws.</text>
    </action>
    <action>
      <name>Bite</name>
      <text>Melee Weapon Attack: +5 to hit, reach 5 ft., one target. 7 (1d8 + 3) piercing damage plus 3 (1d6) acid damage.</text>
      <attack>Bite|+5|1d8+3+1d6</attack>
    </action>
    <action>
      <name>Claw</name>
      <text>Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 5 (1d4 + 3) slashing damage.</text>
      <text>The target must succeed on a DC 13 Strength saving throw or be knocked prone.</text>
    </action>
    <action>
      <name>Sling</name>
      <text>Ranged Weapon Attack: +3 to hit, range 30/120 ft., one target. Hit: 3 (1d4 + 1) bludgeoning damage.</text>
    </action>
    <action>
      <name>Silt Spray</name>
      <recharge>D5</recharge>
      <text>Each creature in a 15-foot cone must make a DC 12 Dexterity saving throw, taking 10 (3d6) acid damage on a failed save, or half as much damage on a successful one.</text>
    </action>
    <description>It never crosses a dry road.</description>
  </monster>
</compendium>
