# WPF rows that mislead a reader: recycled templates, items that are equal, and groups.
. "$PSScriptRoot\common.ps1"
Use-Wpf
$notes = New-Table Id:int, Note
1..300 | ForEach-Object { [void]$notes.Rows.Add($_, $(if ($_ % 50) { "note $_" } else { '' })) }
$parts = New-Table Part, Units:int
1..100 | ForEach-Object { [void]$parts.Rows.Add("part-$_", 0) }
$towns = New-Table Town, Region
1..90 | ForEach-Object { [void]$towns.Rows.Add("town-$_", "region-$([Math]::Ceiling($_ / 30))") }
$window = New-WpfWindow @'
<Window Title="Rows" Left="20" Top="20" Width="500" Height="760"><StackPanel>
 <DataGrid Name="Noted" Height="300" AutoGenerateColumns="False" CanUserAddRows="False"><DataGrid.Columns>
  <DataGridTextColumn Header="Id" Binding="{Binding Id}"/>
  <DataGridTemplateColumn Header="Note" Width="120">
   <DataGridTemplateColumn.CellTemplate><DataTemplate><TextBlock Text="{Binding Note}"/></DataTemplate></DataGridTemplateColumn.CellTemplate>
   <DataGridTemplateColumn.CellEditingTemplate><DataTemplate><TextBox Text="{Binding Note}"/></DataTemplate></DataGridTemplateColumn.CellEditingTemplate>
  </DataGridTemplateColumn>
 </DataGrid.Columns></DataGrid>
 <DataGrid Name="Twins" Height="120" AutoGenerateColumns="False"><DataGrid.Columns>
  <DataGridTextColumn Header="Part" Binding="{Binding Part}"/><DataGridTextColumn Header="Units" Binding="{Binding Units}"/>
 </DataGrid.Columns></DataGrid>
 <ListBox Name="Places" Height="120" DisplayMemberPath="Town"><ListBox.GroupStyle><GroupStyle/></ListBox.GroupStyle></ListBox>
 <DataGrid Name="Regions" Height="120"><DataGrid.GroupStyle><GroupStyle/></DataGrid.GroupStyle></DataGrid>
</StackPanel></Window>
'@
$Noted.ItemsSource = $notes.DefaultView
$Twins.ItemsSource = [Data.DataRowView[]](@($parts.DefaultView[0]) + @($parts.DefaultView))
foreach ($grouped in $Places, $Regions) {
    $grouped.ItemsSource = [Data.DataView]::new($towns)
    $grouped.Items.GroupDescriptions.Add([Windows.Data.PropertyGroupDescription]::new('Region'))
}
Show-WpfWindow $window
