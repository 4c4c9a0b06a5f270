# One order form in either toolkit. File > Save asks first, and logs the bound record.
param([string]$Toolkit, [int]$Left = 40)
. "$PSScriptRoot\common.ps1"
if ($Toolkit -eq 'wpf') { Use-Wpf } else { Use-Forms }
$table = New-Table Customer, Quantity:int, Product, Carrier, Express:bool
[void]$table.Rows.Add('', 0, 'Bolt', 'Post', $false)
$data = $table.DefaultView[0]
$products = [string[]]('Bolt', 'Nut', 'Washer', 'Rivet')
$carriers = [string[]]('Post', 'Rail', 'Air')
function Save-Record([string]$answer) {
    if ($answer -eq 'Yes') { Log "saved $(($table.Columns | ForEach-Object { $data[$_.ColumnName] }) -join '|')" }
}

if ($Toolkit -eq 'wpf') {
    $window = New-WpfWindow @'
<Window Title="Order" Top="60" Width="320" Height="320"><StackPanel>
 <Menu><MenuItem Header="_File"><MenuItem Name="Store" Header="_Save"/><MenuItem Header="Save _As..."/></MenuItem></Menu>
 <Label Content="Customer"/><TextBox Text="{Binding Customer}"/>
 <Label Content="Quantity"/><TextBox Text="{Binding Quantity}"/>
 <Label Content="Product"/><ComboBox Name="First" SelectedItem="{Binding Product}"/>
 <Label Content="Carrier"/><ComboBox Name="Second" SelectedItem="{Binding Carrier}"/>
 <CheckBox Content="Express" IsChecked="{Binding Express}"/>
</StackPanel></Window>
'@
    $window.Left = $Left
    $window.DataContext = $data
    $First.ItemsSource = $products
    $Second.ItemsSource = $carriers
    $Store.add_Click({ Save-Record ([Windows.MessageBox]::Show($window, 'Save this order?', 'Confirm', 'YesNo')) })
    Show-WpfWindow $window
    return
}

$form = [Windows.Forms.Form]@{ Text = 'Order'; StartPosition = 'Manual'; Left = $Left; Top = 60; Width = 320; Height = 320 }
Add-Control $form FlowLayoutPanel @{ Name = 'Column'; Dock = 'Fill'; FlowDirection = 'TopDown' }
foreach ($field in 'Customer', 'Quantity', 'Product', 'Carrier') {
    Add-Control $Column Label @{ Text = $field; AutoSize = $true }
    $choices = @{ Product = $products; Carrier = $carriers }[$field]
    if ($choices) { Add-Control $Column ComboBox @{ DropDownStyle = 'DropDownList'; FormattingEnabled = $true } } else { Add-Control $Column TextBox @{} }
    $control = $Column.Controls[$Column.Controls.Count - 1]
    if ($choices) { $control.Items.AddRange($choices) }
    [void]$control.DataBindings.Add('Text', $table.DefaultView, $field, $true)
}
Add-Control $Column CheckBox @{ Name = 'Hurry'; Text = 'Express' }
[void]$Hurry.DataBindings.Add('Checked', $table.DefaultView, 'Express', $true, 'OnPropertyChanged')
Add-Control $form MenuStrip @{ Name = 'Bar' }
$file = $Bar.Items.Add('&File')
$file.DropDownItems.Add('&Save').add_Click({
    [void]$form.Validate()
    Save-Record ([Windows.Forms.MessageBox]::Show($form, 'Save this order?', 'Confirm', 'YesNo'))
})
[void]$file.DropDownItems.Add('Save &As...')
Show-Form $form
