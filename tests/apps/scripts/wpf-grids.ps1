# A WPF grid with columns that are not plain text, and lists whose items are objects.
. "$PSScriptRoot\common.ps1"
Use-Wpf
$w = New-WpfWindow @'
<Window Title="WPF grids" Width="500" Height="520" Left="0" Top="0">
  <Window.Resources>
    <DataTemplate x:Key="title"><TextBlock Text="{Binding Title}"/></DataTemplate>
    <DataTemplate x:Key="region"><TextBlock Text="{Binding Region}"/></DataTemplate>
    <DataTemplate x:Key="regionBox"><TextBox Text="{Binding Region, ValidatesOnExceptions=True}"/></DataTemplate>
    <DataTemplate x:Key="item"><TextBlock Text="{Binding Item}"/></DataTemplate>
  </Window.Resources>
  <StackPanel>
    <DataGrid Name="Lines" Height="130" AutoGenerateColumns="False" CanUserAddRows="False">
      <DataGrid.Columns>
        <DataGridTextColumn Header="Item" Binding="{Binding Item}" Width="80"/>
        <DataGridCheckBoxColumn Header="Paid" Binding="{Binding Paid, ValidatesOnExceptions=True}"/>
        <DataGridCheckBoxColumn Header="Sent" Binding="{Binding Sent}" IsReadOnly="True"/>
        <DataGridTemplateColumn Header="Area" Width="80" CellTemplate="{StaticResource region}"
                                CellEditingTemplate="{StaticResource regionBox}"/>
        <DataGridTemplateColumn Header="Shown" Width="80" CellTemplate="{StaticResource item}"/>
        <DataGridTemplateColumn Header="Rush">
          <DataGridTemplateColumn.CellTemplate>
            <DataTemplate><CheckBox IsChecked="{Binding Rush, UpdateSourceTrigger=PropertyChanged}"/></DataTemplate>
          </DataGridTemplateColumn.CellTemplate>
        </DataGridTemplateColumn>
        <DataGridComboBoxColumn Header="Pack" SelectedItemBinding="{Binding Pack}"/>
      </DataGrid.Columns>
    </DataGrid>
    <ComboBox Name="Country" DisplayMemberPath="Title" SelectedValuePath="Code"/>
    <ListBox Name="Clients" Height="80" ItemTemplate="{StaticResource title}"/>
    <ListBox Name="Tags" Height="70" SelectionMode="Multiple">
      <ListBoxItem>Red</ListBoxItem><ListBoxItem>Green</ListBoxItem><ListBoxItem>Blue</ListBoxItem>
    </ListBox>
    <Button Name="Cancel" Content="Cancel" IsCancel="True"/>
  </StackPanel>
</Window>
'@
$table = New-Table Item, Paid:bool, Sent:bool, Region, Rush:bool, Pack:int
[void]$table.Rows.Add('Bolt', $false, $false, 'North', $false, 10)
[void]$table.Rows.Add('Nut', $false, $false, 'South', $false, 10)
[void]$table.Rows.Add('Sample', $false, $false, 'West', $false, 10)
[void]$table.Rows.Add('Pin', $false, $false, 'Inland', $false, 10)
$table.add_ColumnChanging({ if ($_.Row.Item -eq 'Sample') { throw 'Samples never change.' } })
$Lines.Columns[6].ItemsSource = 10, 20
$Lines.ItemsSource = $table.DefaultView

$countries = New-Table Code, Title
'NO Norway', 'SE Sweden' | ForEach-Object { [void]$countries.Rows.Add($_.Split(' ')) }
$Country.ItemsSource = $countries.DefaultView

$names = New-Table Title
1..60 | ForEach-Object { [void]$names.Rows.Add("Client $_") }
$Clients.ItemsSource = $names.DefaultView
$Cancel.add_Click({ Log 'cancelled' })
Show-WpfWindow $w
